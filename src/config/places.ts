// Where Lookgate's files lie in a project, from its root.

export const CONFIG_FILE = '.lookgate/config.yml';
export const CONFIG_FILES = [CONFIG_FILE, '.lookgate/config.yaml'];
/** A config under one of these names would silently leave the defaults in force. */
export const MISNAMED_CONFIG_FILES = [
  ...['config.json', 'config.yml.txt', 'config.YML', 'Config.yml'].map(
    (name) => `.lookgate/${name}`,
  ),
  '.lookgate.yml',
  '.lookgate.yaml',
  'lookgate.config.yml',
];
export const DEFAULT_OUT = '.lookgate/out';
export const VENDORED_ACTION = '.github/actions/lookgate';

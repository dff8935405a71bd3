// Where Lookgate's files lie in a project, from its root.

export const CONFIG_FILE = '.lookgate/config.yml';
export const CONFIG_FILES = [CONFIG_FILE, '.lookgate/config.yaml'];
export const DEFAULT_OUT = '.lookgate/out';
export const VENDORED_ACTION = '.github/actions/lookgate';

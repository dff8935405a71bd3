/** Where things are, as seen from inside the sandbox. */
export const INSIDE = {
  repository: '/job/repository',
  out: '/job/out',
  cache: '/job/cache',
  task: '/job/task.json',
  home: '/tmp/home',
  sockets: '/run/lookgate',
  lookgate: '/opt/lookgate',
  bubblewrap: '/opt/bubblewrap',
  certificates: '/etc/extra-certificates.crt',
};

export const SOCKETS = { install: 'install.sock', network: 'network.sock' };

export interface Mount {
  from: string;
  to: string;
  isWritable?: boolean;
}

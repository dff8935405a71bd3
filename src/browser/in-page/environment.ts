import type { PageOptions } from '../facts.ts';

/** Gives every load the same "random" numbers. */
function seedRandomness(): void {
  const MODULUS = 2 ** 31 - 1;
  let state = 20_240_229;
  const random = (): number => {
    state = (state * 48_271) % MODULUS;
    return state / MODULUS;
  };
  Math.random = random;

  crypto.getRandomValues = (array) => {
    const view = array as ArrayBufferView;
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = random() * 256;
    return array;
  };
  const hex = (digits: number): string =>
    Array.from({ length: digits }, () => Math.floor(random() * 16).toString(16)).join('');
  crypto.randomUUID = () => `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`;
}

/** Tabs are reused, so each visit starts by forgetting the one before. */
function resetStorage({ storage, login }: PageOptions): void {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const startedByPage = document.referrer !== '' || visit?.type === 'reload';
  if (startedByPage || !location.protocol.startsWith('http') || origin === 'null') return;
  window.name = '';
  sessionStorage.clear();
  localStorage.clear();
  const { local = {}, session = {} } = login?.origin === location.origin ? login : {};
  for (const [key, value] of Object.entries({ ...local, ...storage }))
    localStorage.setItem(key, value);
  for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
}

export function prepareEnvironment(options: PageOptions): void {
  seedRandomness();
  if (window === top) resetStorage(options);
  // A worker would serve one page's files to the next. Never answering raises no error.
  if ('serviceWorker' in navigator) {
    ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
  }
  window.open = () => null;
}

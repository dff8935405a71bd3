const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Wraps `fetch` so that it refuses any host but this machine. */
export function loopbackOnly(fetch) {
  return async (input, init) => {
    const { hostname } = new URL(input instanceof Request ? input.url : input);
    // data: and blob: addresses have no host.
    if (hostname && !LOOPBACK.test(hostname))
      throw new Error(`Tests may fetch only from loopback, not from ${hostname}`);
    return fetch(input, init);
  };
}

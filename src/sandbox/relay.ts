import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface Relay {
  port: number;
  close(): void;
}

/** Passes each connection to a loopback port on to what `dial` gives. Port 0 is any free one. */
export async function openRelay(
  port: number,
  dial: () => Promise<Socket | undefined>,
): Promise<Relay> {
  const clients = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, async (client) => {
    clients.add(client);
    client.on('error', () => {}).once('close', () => clients.delete(client));
    const target = await dial();
    if (!target || client.destroyed) {
      target?.destroy();
      client.destroy();
      return;
    }
    target.on('error', () => client.destroy());
    target.once('close', () => client.destroySoon());
    client.once('close', () => target.destroy());
    client.pipe(target).pipe(client);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const client of clients) client.destroy();
    },
  };
}

/** Most programs know a proxy only by a host and a port. */
export async function bridgeProxy(socketPath: string): Promise<Relay & { address: string }> {
  const relay = await openRelay(0, async () => connect(socketPath).on('error', () => {}));
  return { ...relay, address: `http://127.0.0.1:${relay.port}` };
}

/** What sends a program's requests to a proxy, except those for the hosts in `direct`. */
export function proxyEnvironment(address: string, direct: string = ''): Record<string, string> {
  const common = { http_proxy: address, https_proxy: address, no_proxy: direct };
  const shouted = Object.entries(common).map(([name, value]) => [name.toUpperCase(), value]);
  return { ...common, ...Object.fromEntries(shouted) };
}

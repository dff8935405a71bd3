// A run's proxies, and the variables that lead to them.

import { chmod, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { createScratch } from '../../sandbox/scratch.ts';
import type { SandboxSettings } from '../settings.ts';
import { endpointOf } from './allow-list.ts';
import { INSIDE, type Mount, SOCKETS } from './places.ts';
import { type RunningProxy, startProxy } from './proxy.ts';
import { registryOf, registryVariables } from './registry.ts';

interface Network {
  mount: Mount;
  variables: Record<string, string>;
}

export async function withNetwork<T>(
  settings: SandboxSettings,
  work: (network: Network) => Promise<T>,
): Promise<T> {
  const registry = registryOf(settings.registry);
  const allowed = settings.allowedHosts.map(endpointOf);
  const forInstalls = [...registry.endpoints, ...settings.installHosts.map(endpointOf), ...allowed];
  // Not in the data folder, whose path may be too long for a socket.
  const scratch = await createScratch();
  const folder = join(scratch.dir, 'sockets');
  const proxies: RunningProxy[] = [];
  try {
    await mkdir(folder);
    await chmod(folder, 0o755);
    const rules = { allowed: forInstalls, relay: registry.relay };
    proxies.push(await startProxy(join(folder, SOCKETS.install), rules));
    const sockets: Record<string, string> = {
      installSocket: join(INSIDE.sockets, SOCKETS.install),
    };
    if (allowed.length > 0) {
      proxies.push(await startProxy(join(folder, SOCKETS.network), { allowed }));
      sockets.networkSocket = join(INSIDE.sockets, SOCKETS.network);
    }
    return await work({
      mount: { from: folder, to: INSIDE.sockets },
      variables: { ...registryVariables(registry), LOOKGATE_CONFINE: JSON.stringify(sockets) },
    });
  } finally {
    await Promise.all(proxies.map((proxy) => proxy.close()));
    await scratch.remove();
  }
}

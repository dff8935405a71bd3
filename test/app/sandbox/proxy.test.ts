import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { endpointOf, isPrivate } from '../../../src/app/sandbox/allow-list.ts';
import { type ProxyRules, startProxy } from '../../../src/app/sandbox/proxy.ts';
import { registryOf, registryVariables } from '../../../src/app/sandbox/registry.ts';
import { replacing } from '../../../src/app/sandbox/replace.ts';
import { createFolder } from '../../support/repo.ts';
import { startServer } from '../../support/server.ts';

async function proxyWith(rules: ProxyRules) {
  const socketPath = join(createFolder(), 'proxy.sock');
  const proxy = await startProxy(socketPath, rules);
  onTestFinished(() => proxy.close());
  return {
    async ask(path: string, method = 'GET'): Promise<string> {
      const [response] = await once(request({ socketPath, path, method }).end(), 'response');
      return `${response.statusCode} ${await text(response)}`.trim();
    },
    async tunnel(path: string): Promise<string> {
      const asked = request({ socketPath, path, method: 'CONNECT' }).end();
      const [response, socket] = await once(asked, 'connect');
      if (response.statusCode !== 200) return `${response.statusCode} ${response.statusMessage}`;
      socket.write('GET / HTTP/1.0\r\n\r\n');
      return `200 ${(await text(socket)).split('\r\n').at(-1)}`;
    },
  };
}

const startHello = async (): Promise<URL> =>
  new URL(await startServer((_, response) => response.end('hello')));

test('only the exact host and port are reached', async () => {
  const [named, other] = [await startHello(), await startHello()];
  const resolve = vi.fn(async () => []);
  const { ask, tunnel } = await proxyWith({ allowed: [endpointOf(named.host)], resolve });
  expect(await ask(named.href)).toBe('200 hello');
  expect(await tunnel(named.host)).toBe('200 hello');
  for (const host of [other.host, `localhost:${named.port}`, `shop.test:${named.port}`]) {
    const refusal = `403 ${host} is not among the sandbox's allowed hosts`;
    expect([await ask(`http://${host}/`), await tunnel(host)]).toEqual([refusal, refusal]);
  }
  expect(resolve).not.toHaveBeenCalled();
  expect(await ask('/no-host')).toMatch(/^502/);
  expect(await tunnel('[')).toMatch(/^502/);
});

test('a name leads to a private address only where that is named too', async () => {
  const { host, port } = await startHello();
  const name = `shop.test:${port}`;
  const resolve = async (): Promise<string[]> => ['127.0.0.1'];
  const strict = await proxyWith({ allowed: [endpointOf(name)], resolve });
  expect(await strict.ask(`http://${name}/`)).toMatch(/^403 shop.test leads to a private address/);
  expect(await strict.tunnel(name)).toMatch(/^403 shop.test leads to a private address/);
  const told = await proxyWith({ allowed: [name, host].map(endpointOf), resolve });
  expect(await told.ask(`http://${name}/`)).toBe('200 hello');
  expect(await told.tunnel(name)).toBe('200 hello');
});

test('private addresses are known in each of their forms', () => {
  const hidden = ['0.0.0.0', '10.1.2.3', '172.31.0.1', '169.254.1.1', '::', '::1', 'fd00::1'];
  const wrapped = ['::ffff:10.1.2.3', '::ffff:7f00:1', '64:ff9b::a01:203', '2002:a01:203::'];
  expect([...hidden, ...wrapped].filter((address) => !isPrivate(address))).toEqual([]);
  expect(['203.0.113.77', '172.32.0.1', '2001:db8::77'].filter(isPrivate)).toEqual([]);
});

test("the registry's credentials are added on the host, for reading it alone", async () => {
  const origin: string = await startServer(({ url, headers }, response) => {
    response.setHeader('content-type', 'application/json');
    response.end(`${origin}${url} ${headers.authorization === 'Bearer planted'}`);
  });
  const registry = registryOf(`${origin.replace('//', '//:planted@')}/npm`);
  expect(JSON.stringify(registryVariables(registry))).not.toContain('planted');
  const { ask } = await proxyWith({ allowed: registry.endpoints, relay: registry.relay });
  expect(await ask(`${registry.url}@shop%2fui`)).toBe(`200 ${registry.url}@shop%2fui true`);
  for (const path of ['../admin', '..%2fadmin']) {
    expect(await ask(`${registry.url}${path}`)).toMatch(/admin false$/);
  }
  expect(await ask(`${registry.url}ui`, 'PUT')).toBe('403 the registry can only be read');
});

test('text is replaced wherever the chunks are cut', async () => {
  const whole = Buffer.from('é abc ababc é ab');
  for (let cut = 0; cut <= whole.length; cut++) {
    const chunks = Readable.from([whole.subarray(0, cut), whole.subarray(cut)]);
    expect(await text(replacing('abc', 'x')(chunks))).toBe('é x abx é ab');
  }
});

// The only server that a studio's pages can reach: it is their proxy for every address.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

const ORIGIN = 'http://studio.invalid';

interface Item {
  /** Bytes, or the path of a file. */
  content: Buffer | string;
  type: string;
}

export class Shelf {
  readonly #items = new Map<string, Item>();
  readonly #urlsOfFiles = new Map<string, string>();
  readonly #server: Server = createServer((request, response) => {
    this.#answer(request.url ?? '', response).catch(() => response.writeHead(404).end());
  });

  /** A file keeps its address, so that pages load it once. */
  offer(content: Buffer | string, type: string): string {
    const isFile = typeof content === 'string';
    const url = (isFile && this.#urlsOfFiles.get(content)) || `${ORIGIN}/${randomUUID()}`;
    if (isFile) this.#urlsOfFiles.set(content, url);
    this.#items.set(url, { content, type });
    return url;
  }

  withdraw(url: string): void {
    this.#items.delete(url);
  }

  /** Gives the address of the proxy. */
  async listen(): Promise<string> {
    if (!this.#server.listening) await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(url: string, response: ServerResponse): Promise<void> {
    const item = this.#items.get(url);
    if (!item) throw new Error('not offered');
    const { content, type } = item;
    const isFile = typeof content === 'string';
    const body = isFile ? await readFile(content) : content;
    response.writeHead(200, {
      'content-type': type,
      'cache-control': isFile ? 'max-age=86400, immutable' : 'no-store',
      'access-control-allow-origin': '*',
    });
    response.end(body);
  }
}

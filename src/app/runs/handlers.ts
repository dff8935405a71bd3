import { type Handlers, TryLater } from '../queue/queue.ts';
import type { Services } from './services.ts';

export function createHandlers(_services: Services): Handlers {
  const wait = (): Promise<void> => Promise.reject(new TryLater('No handler runs jobs yet'));
  return { run: wait, giveUp: wait, cancel: wait };
}

import type { Probot } from 'probot';
import type { Services } from '../services.ts';

/** Jobs run only once the App is registered, so they also have its Probot. */
export interface JobServices extends Services {
  probot: Probot;
}

import { connect, type GitHub } from '../../github/client.ts';
import type { Job } from '../jobs.ts';
import type { JobServices } from './services.ts';
import type { Purpose, Tokens } from './tokens.ts';
import { jobOf, type Place, readWork, type Task } from './work.ts';

/** All that one job works with. */
export interface Context extends JobServices {
  jobId: string;
  place: Place;
  signal: AbortSignal;
  token(purpose: Purpose, refused?: string): Promise<string>;
  /** Once the job is interrupted, it sends nothing more. */
  connect(purpose: Purpose): GitHub;
  /** Adds a job that follows from this one, once however often this one runs. */
  follow(task: Task, name?: string): Promise<void>;
}

export function contextOf(
  services: JobServices,
  tokens: Tokens,
  job: Job,
  signal: AbortSignal,
): Context {
  const { settings, queue } = services;
  const { place, task: own } = readWork(job);
  const { apiUrl, serverUrl, pauseMs } = settings;
  const id = settings.credentials?.appId;
  if (id === undefined) throw new Error('The App is not registered');
  const { installation, repository } = place;

  async function token(purpose: Purpose, refused?: string): Promise<string> {
    // The queue's reason is a word, and Octokit's hooks expect an error.
    if (signal.aborted) throw new Error('The job was interrupted');
    return tokens(place, purpose, refused);
  }

  return {
    ...services,
    log: services.log.child({ job: job.id, kind: own.kind, installation, repository }),
    jobId: job.id,
    place,
    signal,
    token,
    connect(purpose) {
      const access = { id, token: (refused?: string) => token(purpose, refused) };
      return connect({ token: access, repository, apiUrl, serverUrl, pauseMs });
    },
    async follow(task, name = '') {
      await queue.add(jobOf(`${job.id}/${task.kind}${name}`, place, task));
    },
  };
}

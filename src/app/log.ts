import { type DestinationStream, type Logger, pino } from 'pino';
import { EXIT_CODE } from '../report/verdict.ts';
import type { Environment } from './environment.ts';

const MASK = '[secret]';
const SECRET_NAME = /SECRET|PASSWORD|(TOKEN|KEY)$/;
/** A shorter value would mask ordinary words and numbers. */
const SHORTEST_SECRET = 8;
const SECRET_SHAPES = [
  /\bgh[psour]_[\w.-]{20,}/g,
  /\beyJ[\w-]+\.[\w-]+\.[\w-]+/g,
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^"]*/g,
  // The password in an address, and the signature of a link.
  /(?<=:\/\/[^\s"/:@]*:)[^\s"\\/]+(?=@)/g,
  /(?<=\/reports\/[\da-f]{32}\/\d+\/)[\w-]+/g,
  /(?<=[?&](?:X-Amz-Signature|signature|token)=)[^\s"\\&]+/gi,
];

/** An error's other fields can hold a whole request, with its headers and body. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { name, message, stack, code, status } = error as Error & Record<string, unknown>;
  const cause = error.cause instanceof Error ? error.cause.message : undefined;
  return { type: name, message, code, status, cause, stack };
}

function standardOutput(): DestinationStream {
  const stream = pino.destination({ sync: true, maxLength: 1024 * 1024 });
  // A log on a full disk must not end the process.
  return stream.on('error', () => {});
}

/** One JSON object a line, with the environment's secrets and whatever looks like one masked. */
export function createLog(level: string, env: Environment, stream = standardOutput()): Logger {
  const secrets = Object.entries(env)
    .filter(([name, value = '']) => SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET)
    .map(([, value]) => JSON.stringify(value).slice(1, -1));
  const masked = [...secrets, ...SECRET_SHAPES];
  const streamWrite = (line: string): string =>
    masked.reduce<string>((text, secret) => text.replaceAll(secret, MASK), line);
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
      hooks: { streamWrite },
    },
    stream,
  );
}

/** Ahead of the CLI's own handler, which would print the whole error unmasked. */
export function logCrashes(log: Logger): void {
  process.prependListener('uncaughtException', (error) => {
    log.fatal({ err: error }, 'Crashed. This is a bug in Lookgate');
    process.exit(EXIT_CODE.incomplete);
  });
}

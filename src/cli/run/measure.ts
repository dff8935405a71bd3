import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { decodeText } from '../../config/text.ts';
import { toJson } from '../../output/json.ts';
import { measure, openMeasurer } from '../../poster/measure/measurer.ts';
import { badRequest, type MeasureRequest } from '../../poster/measure/request.ts';
import { serveMeasurer } from '../../poster/measure/server.ts';
import { messageOf } from '../../report/errors.ts';

const STANDARD_INPUT = '-';
const SEE_HELP = 'See lookgate measure --help.';

export async function readInput(file: string): Promise<string> {
  if (file === STANDARD_INPUT) return text(process.stdin);
  try {
    return decodeText(await readFile(file));
  } catch (error) {
    throw badRequest(`Cannot read ${file} (${messageOf(error)}). ${SEE_HELP}`);
  }
}

export async function printMeasured(input: unknown): Promise<void> {
  const measured = await measure(input as MeasureRequest);
  process.stdout.write(toJson(measured));
}

function parseJson(json: string, file: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const name = file === STANDARD_INPUT ? 'Standard input' : file;
    throw badRequest(`${name} is not JSON (${messageOf(error)}). ${SEE_HELP}`);
  }
}

export async function runMeasureFile(file: string): Promise<void> {
  await printMeasured(parseJson(await readInput(file), file));
}

/** The server keeps the process alive until a signal ends it. */
export async function runMeasureServer(port: number): Promise<void> {
  const { origin } = await serveMeasurer(openMeasurer(), port);
  process.stdout.write(`POST JSON to ${origin}/measure\n`);
}

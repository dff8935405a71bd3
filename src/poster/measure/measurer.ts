import { findRepositoryRoot } from '../../change/repository.ts';
import { UsageError } from '../../report/errors.ts';
import type { Studio } from '../studio.ts';
import {
  type ColourMeasurement,
  type ContrastMeasurement,
  measureColour,
  measureContrast,
} from './colours.ts';
import { type HtmlMeasurement, measureHtml } from './html.ts';
import { type ModelMeasurement, measureModel } from './model.ts';
import { badRequest, type MeasureRequest, type ParsedRequest, parseRequest } from './request.ts';
import type { TextMeasurement } from './text.ts';

export type Measurement =
  TextMeasurement | ContrastMeasurement | ColourMeasurement | HtmlMeasurement | ModelMeasurement;

/** The measurement of a request's kind, or a list of them for a list. */
export type MeasurementOf<Input> = Input extends MeasureRequest
  ? Extract<Measurement, { kind: Input['kind'] }>
  : Measurement[];

export interface MeasureOptions {
  /** Where a model's `file` is looked for. It must lie in this folder's project. */
  cwd?: string;
}

export interface Measurer {
  measure<Input extends MeasureRequest | MeasureRequest[]>(
    input: Input,
  ): Promise<MeasurementOf<Input>>;
  close(): Promise<void>;
}

const MAX_REQUESTS = 1000;

function placed(error: unknown, index: number): unknown {
  if (!(error instanceof UsageError)) return error;
  return new UsageError(error.code, `Request ${index + 1}: ${error.message}`, { cause: error });
}

/** Keeps its browser, which starts at the first request that needs one, until it is closed. */
export function openMeasurer({ cwd = process.cwd() }: MeasureOptions = {}): Measurer {
  let studio: Promise<Studio> | undefined;
  let projectRoot: Promise<string> | undefined;
  let isClosed = false;
  const running = new Set<Promise<unknown>>();

  function useStudio(): Promise<Studio> {
    studio ??= import('../studio.ts').then(({ openStudio }) => openStudio());
    return studio;
  }

  async function measureOne(request: ParsedRequest): Promise<Measurement> {
    switch (request.kind) {
      case 'contrast':
        return measureContrast(request);
      case 'colour':
        return measureColour(request);
      case 'text': {
        // The font library takes longer to load than any other kind takes to measure.
        const { measureText } = await import('./text.ts');
        return measureText(request, await useStudio());
      }
      case 'html':
        return measureHtml(request, await useStudio());
      case 'model':
        projectRoot ??= findRepositoryRoot(cwd).then((root) => root ?? cwd);
        return measureModel(request, cwd, await projectRoot);
    }
  }

  async function measureAll(input: unknown): Promise<Measurement | Measurement[]> {
    if (isClosed) throw badRequest('This measurer is closed. Open another.');
    if (!Array.isArray(input)) return measureOne(parseRequest(input));
    if (input.length > MAX_REQUESTS) throw badRequest(`Give at most ${MAX_REQUESTS} requests.`);
    const measurements: Measurement[] = [];
    for (const [index, request] of input.entries()) {
      try {
        measurements.push(await measureOne(parseRequest(request)));
      } catch (error) {
        throw placed(error, index);
      }
    }
    return measurements;
  }

  return {
    measure<Input>(input: Input) {
      const work: Promise<unknown> = measureAll(input).finally(() => running.delete(work));
      running.add(work);
      return work as Promise<MeasurementOf<Input>>;
    },
    async close() {
      isClosed = true;
      // A request that went on would start a browser that nobody closes.
      await Promise.allSettled(running);
      await (await studio)?.close();
    },
  };
}

/** Measures one request or a list. Throws a UsageError for bad input. */
export async function measure<Input extends MeasureRequest | MeasureRequest[]>(
  input: Input,
  options?: MeasureOptions,
): Promise<MeasurementOf<Input>> {
  const measurer = openMeasurer(options);
  try {
    return await measurer.measure(input);
  } finally {
    await measurer.close();
  }
}

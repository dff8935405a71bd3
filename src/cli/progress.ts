import yoctoSpinner from 'yocto-spinner';
import type { OnProgress } from '../report/schema.ts';
import { isTerminal } from './terminal.ts';

interface Display {
  onProgress: OnProgress;
  stop(): void;
}

const LABELS: Record<string, string> = {
  review: 'Reviewing the diff',
  pages: 'Checking pages',
  posters: 'Drawing posters',
  fix: 'Proving fixes',
};

/** A log gets a step's first line, and then one for each quarter of a long step. */
const LOG_PARTS = 4;
const LONG_STEP_ITEMS = 12;

function describe({ step, done, total }: Parameters<OnProgress>[0]): string {
  const label = LABELS[step];
  return label ? `${label} ${done}/${total}` : step;
}

function spinnerDisplay(): Display {
  const spinner = yoctoSpinner({ text: 'Starting', handleSignals: false }).start();
  const running = new Map<string, string>();
  // The spinner hides the cursor, which must come back after Ctrl-C too.
  const stop = () => {
    spinner.stop();
    process.off('exit', stop);
  };
  process.on('exit', stop);
  return {
    stop,
    onProgress(progress) {
      if (progress.done < progress.total) running.set(progress.step, describe(progress));
      else running.delete(progress.step);
      spinner.text = [...running.values()].join(' · ') || 'Working';
    },
  };
}

function logDisplay(): Display {
  const loggedParts = new Map<string, number>();
  return {
    stop: () => loggedParts.clear(),
    onProgress(progress) {
      const { step, done, total } = progress;
      const part = total < LONG_STEP_ITEMS ? 0 : Math.floor((done / total) * LOG_PARTS);
      if (total === 0 || loggedParts.get(step) === part) return;
      loggedParts.set(step, part);
      process.stderr.write(`${describe(progress)}\n`);
    },
  };
}

/** Shows the progress of `work` on standard error: a spinner on a terminal, else a few lines. */
export async function withProgress<Result>(
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  // Where CI is set, the spinner would print a line for every update.
  const animate = isTerminal(process.stderr) && !('CI' in process.env);
  const display = animate ? spinnerDisplay() : logDisplay();
  try {
    return await work(display.onProgress);
  } finally {
    display.stop();
  }
}

import { expect, test } from 'vitest';
import { expectRule, inFrame, TITLE } from './cases.ts';

const running = (code: string) => `${TITLE}<script>${code}</script>`;

test('finds uncaught exceptions and rejections', async () => {
  const messages = await expectRule('page-error', {
    broken: {
      'on load': running('basket.open()'),
      syntax: running('if ('),
      rejection: running("Promise.reject(new Error('no stock'))"),
      timer: running("setTimeout(() => { throw new Error('late') }, 900)"),
      'animation frame': running("requestAnimationFrame(() => { throw new Error('frame') })"),
      'thrown text': running("throw 'no basket'"),
      module: `${TITLE}<script type="module">await null; null.price</script>`,
      'in a frame': inFrame(running('checkout()')),
    },
    quiet: {
      caught: running('try { basket.open() } catch {}'),
      'handled late': running(
        "const p = Promise.reject(new Error('soon')); setTimeout(() => p.catch(() => {}), 100)",
      ),
      'only on click': `<button onclick="basket.open()">Buy</button>`,
    },
  });
  expect(messages['on load']).toBe('A script crashes: ReferenceError: basket is not defined');
});

test('only warns when the script that is missed is another host’s', async () => {
  await expectRule('page-error', {
    severity: 'warning',
    files: { '.lookgate/config.yml': 'network: { block: [cdn.example.test] }' },
    broken: {
      jquery: `<script src="https://cdn.example.test/jquery.min.js"></script>${running('$(start)')}`,
    },
  });
});

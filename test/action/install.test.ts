import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createFolder } from '../support/repo.ts';

const INSTALL = fileURLToPath(new URL('../../action/install.sh', import.meta.url));

test("the job's npm runs on Lookgate's Node, since on an old one it leaves native packages out", async () => {
  const temp = createFolder({
    'lookgate/package/package.json': '{}',
    'bin/node': '#!/bin/sh\nexit 1\n',
    'bin/npm': "#!/usr/bin/env node\nrequire('fs').writeFileSync('ran-on', process.execPath);\n",
  });
  for (const name of ['node', 'npm']) chmodSync(join(temp, 'bin', name), 0o755);
  const PATH = [join(temp, 'bin'), process.env.PATH].join(delimiter);
  const env = { PATH, RUNNER_TEMP: temp, LOOKGATE_JOB: 'render', LOOKGATE_NODE: process.execPath };
  await execa('bash', [INSTALL], { env });
  expect(readFileSync(join(temp, 'lookgate/package/ran-on'), 'utf8')).toBe(process.execPath);
});

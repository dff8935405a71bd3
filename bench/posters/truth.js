import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { poster } from '../../dist/index.js';
import { openJudge } from './judge.js';
import { HEALTHY, PLANTS } from './plants.js';
import { scenesOf } from './scene.js';
import { hardSpecs, writeSpecs } from './specs.js';

/** Failing every poster would also let no faulty one pass. */
const LEAST_PASSING_SHARE = 1 / 3;

async function catchesPlants({ judge, draw }, scene, picture) {
  const falseAlarms = await judge(scene, picture);
  for (const fault of falseAlarms) console.log(`  the healthy poster: ${fault}`);
  let caught = 0;
  for (const { name, fault, plant } of PLANTS) {
    const faulty = plant(scene);
    const found = await judge(faulty, await draw(faulty));
    if (found.some((each) => fault.test(each))) caught++;
    else console.log(`  the judge missed "${name}", and found: ${found.join('; ')}`);
  }
  console.log(`  the judge caught ${caught} of ${PLANTS.length} planted faults`);
  return caught === PLANTS.length && falseAlarms.length === 0;
}

function showFailures(results, { findings }) {
  const counts = new Map();
  for (const result of results.filter(({ status }) => status === 'failed')) {
    const errors = findings.filter(
      ({ id, severity }) => severity === 'error' && result.findings.includes(id),
    );
    for (const cause of new Set(result.reason ? [result.reason] : errors.map(({ rule }) => rule)))
      counts.set(cause, (counts.get(cause) ?? 0) + 1);
  }
  for (const [cause, count] of counts) console.log(`  ${count} failed: ${cause}`);
}

export async function benchTruth(folder, { specs: count, seed }) {
  const specs = await writeSpecs(folder, [...(await hardSpecs(folder, count, seed)), HEALTHY]);
  const report = await poster({ specs, cwd: folder, out: 'out' });
  const healthy = report.posters.find(({ path }) => path === specs.at(-1));
  const results = report.posters.filter((result) => result !== healthy);
  const passing = results.filter(({ status }) => status !== 'failed');
  showFailures(results, report);

  const [healthyScene, ...scenes] = await scenesOf([healthy, ...passing], folder);
  const pictureOf = ({ image }) => readFile(join(folder, 'out', image));
  const court = await openJudge(folder);
  try {
    const isJudgeSound = await catchesPlants(court, healthyScene, await pictureOf(healthy));
    const verdicts = await new PQueue({ concurrency: 2 }).addAll(
      scenes.map((scene) => async () => {
        const faults = await court.judge(scene, await pictureOf(scene.result));
        for (const fault of faults) console.log(`  ${scene.result.path}: ${fault}`);
        return faults;
      }),
    );
    const faulty = verdicts.filter((faults) => faults.length > 0).length;
    console.log(
      `  ${passing.length} of ${count} passed, and ${faulty} of those have cut, overlapping or missing text (target: 0)`,
    );
    return isJudgeSound && faulty === 0 && passing.length >= count * LEAST_PASSING_SHARE;
  } finally {
    await court.close();
  }
}

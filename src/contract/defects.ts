// From what a scenario met to defects, one for each cause, and to its lines in the record.

import { selectorOf } from '../browser/naming.ts';
import { CONTRACT } from '../checks/ids.ts';
import type { Defect } from '../pages/defect.ts';
import type { Settings } from '../pages/settings.ts';
import { findingId } from '../report/id.ts';
import type { ContractRun } from '../report/schema.ts';
import { nameOfPart, type Scenario, targetOf, titleOf } from './contract.ts';
import { demandsOf } from './demands.ts';
import { describeFailure, type Performance, type Result } from './play.ts';

const OR_EDIT = 'If the page is right, change the contract';
const WITHDRAWN =
  'The target branch asks for this, and this change no longer does. If that is meant, someone with write access accepts it by commenting `/lookgate approve`';

export interface Occasion {
  scenario: Scenario;
  route: string;
  width: number;
  settings: Settings;
  /** What the page's own check found, before any step. */
  atRest: Defect[];
}

const hasFailed = ({ attempt }: Result): boolean => attempt?.passes === false;

/** Whether it names something inside the other's element. */
function isPartOf({ part }: Result, { part: other }: Result): boolean {
  const isPlain = other.selector && !other.filter && !other.text && !other.role;
  return Boolean(isPlain && part.selector?.startsWith(`${other.selector} `));
}

/** All that fails for want of one element has one cause. */
function causeOf(failure: Result, failures: Result[], { scenario, route }: Occasion): string {
  const { part, attempt } = failure;
  if (attempt?.isMissing) {
    const whole = failures.find((other) => other.attempt?.isMissing && isPartOf(failure, other));
    return JSON.stringify([route, targetOf((whole ?? failure).part), part.isWithdrawn]);
  }
  const demand = demandsOf(scenario).find((one) => one.part === part);
  return JSON.stringify([demand?.subject, demand?.limits, part.isWithdrawn]);
}

function toDefect(failure: Result, key: string, occasion: Occasion): Defect {
  const { scenario, route, width, settings } = occasion;
  const { part, attempt, failsOnBase, state, picture } = failure;
  const isOld = failsOnBase && !part.addedAt?.includes(width);
  const { scene, evidence, advice = 'Make the page do what the contract says' } = attempt ?? {};
  return {
    rule: CONTRACT,
    key,
    group: `${CONTRACT} ${key}`,
    likenesses: [],
    status: isOld ? 'existing' : 'new',
    severity: settings.severityOf(CONTRACT, 'error'),
    message: describeFailure(failure),
    advice: part.isWithdrawn ? WITHDRAWN : `${advice}. ${OR_EDIT}`,
    location: { path: scenario.path, line: part.line, endLine: part.line },
    route,
    state,
    widths: [[width, width]],
    selector: scene && evidence ? selectorOf(scene.elements, evidence.box.index) : part.selector,
    amount: 1,
    // A defect with outcomes can be approved, which is how a withdrawn demand is accepted.
    outcomes: part.isWithdrawn ? [key] : undefined,
    picture,
  };
}

function explains({ attempt }: Result, defect: Defect): boolean {
  const { scene, explains: told } = attempt ?? {};
  if (!scene || !told?.rules.includes(defect.rule)) return false;
  return told.boxes.some(({ index }) => selectorOf(scene.elements, index) === defect.selector);
}

function toRun(results: Result[], told: Map<Result, Defect>, occasion: Occasion): ContractRun {
  const { scenario, route, width } = occasion;
  const checks = results.map((result): ContractRun['checks'][number] => {
    const { step, part, expected, attempt } = result;
    const defect = told.get(result);
    const outcome = hasFailed(result) ? 'failed' : 'passed';
    return {
      step: step.desc ?? `Step ${scenario.steps.indexOf(step) + 1}`,
      name: nameOfPart(part),
      line: part.line,
      expected,
      measured: attempt?.measured,
      result: attempt ? outcome : 'not run',
      finding: defect && findingId(CONTRACT, defect.key),
    };
  });
  const title = titleOf(scenario) + (scenario.isSuperseded ? ', as the target branch has it' : '');
  return { path: scenario.path, title, route, width, checks };
}

export function tell(
  { results, defects }: Performance,
  occasion: Occasion,
): { defects: Defect[]; run: ContractRun } {
  const { settings, route, atRest } = occasion;
  const blocks = ({ status, severity }: Defect): boolean =>
    status === 'new' && settings.wouldBlock(severity);
  const crashes = [...atRest, ...defects].filter((one) => one.rule === 'page-error' && blocks(one));
  const stepsTo = ({ state }: Result | Defect): number => state?.actions.length ?? 0;
  const failures = results
    .filter(hasFailed)
    .filter(({ attempt }) => !settings.isAllowed(CONTRACT, route, [attempt?.evidence?.box]));

  const told = new Map<Result, Defect>();
  for (const failure of failures) {
    const defect = toDefect(failure, causeOf(failure, failures, occasion), occasion);
    const followsCrash =
      failure.attempt?.isMissing && crashes.some((crash) => stepsTo(crash) <= stepsTo(failure));
    if (followsCrash && defect.severity === 'error' && defect.status === 'new') {
      defect.severity = 'warning';
      defect.message += '. Only a warning, since the page-error on the same page blocks for it';
    }
    // A page check gives way only to a failure that can block, and that no approval lifts.
    if (settings.wouldBlock(defect.severity) && !defect.outcomes) {
      const retold = [...atRest, ...defects].filter((other) => explains(failure, other));
      defect.standsFor = retold.map(({ group }) => group);
      defect.blamedAs = retold.find(({ status, witness }) => status === 'new' && witness);
    }
    told.set(failure, defect);
  }
  return {
    defects: [...told.values(), ...defects],
    run: toRun(results, told, occasion),
  };
}

// What keeps coming back or being dismissed, from our checks and answers in recent pull requests.

import { count, listSome } from '../../output/plain.ts';
import { needsApproval } from '../approval.ts';
import { findCheck } from '../check-run.ts';
import type { GitHub } from '../client.ts';
import { readConversation } from '../conversation.ts';
import { decisionsIn } from '../decisions.ts';
import { name } from '../text/finding.ts';

/** Each costs two requests or more. */
const RECENT_PULLS = 20;
const MAX_ROWS = 10;

interface Sighting {
  rule: string;
  pull: number;
  isDismissed: boolean;
}

async function readSightings(github: GitHub, pull: number): Promise<Sighting[]> {
  const conversation = await readConversation(github, pull);
  const dismissals = decisionsIn(conversation).filter(({ act }) => act === 'dismiss');
  const dismissed = new Set(dismissals.flatMap(({ sights }) => sights.map(({ id }) => id)));
  const sightings = new Map<string, Sighting>();
  for (const head of new Set([conversation.head, ...dismissals.map((each) => each.head)])) {
    const findings = (await findCheck(github, { pull, head }))?.record?.findings ?? [];
    for (const { id, rule } of findings.filter((finding) => !needsApproval(finding))) {
      sightings.set(id, { rule, pull, isDismissed: dismissed.has(id) });
    }
  }
  return [...sightings.values()];
}

export async function describeHistory(github: GitHub): Promise<string> {
  const recent = { ...github.repo, state: 'all', per_page: RECENT_PULLS } as const;
  const { data } = await github.octokit.rest.pulls.list(recent);
  const sightings: Sighting[] = [];
  for (const { number } of data) sightings.push(...(await readSightings(github, number)));

  const rows = [...new Set(sightings.map(({ rule }) => rule))]
    .map((rule) => {
      const own = sightings.filter((sighting) => sighting.rule === rule);
      const pulls = [...new Set(own.map(({ pull }) => `#${pull}`))];
      return { rule, pulls, dismissed: own.filter(({ isDismissed }) => isDismissed).length };
    })
    .filter(({ pulls, dismissed }) => pulls.length > 1 || dismissed > 1)
    .sort((a, b) => b.dismissed - a.dismissed || b.pulls.length - a.pulls.length)
    .slice(0, MAX_ROWS)
    .map(
      ({ rule, pulls, dismissed }) =>
        `- ${name(rule)}: in ${listSome(pulls)}, dismissed ${count(dismissed, 'time')}`,
    );
  const span = `the last ${count(data.length, 'pull request')}`;
  const found =
    rows.length > 0
      ? `These keep coming back in ${span}:\n\n${rows.join('\n')}`
      : `Nothing keeps coming back in ${span}.`;
  return `${found}\n\n\`/lookgate learn TEXT\` proposes a rule. \`/lookgate learn ID\` proposes an exception for a finding that was dismissed.`;
}

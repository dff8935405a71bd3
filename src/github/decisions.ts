// Each decision is stored in our answer to its command, and answers are never edited. So two jobs
// at once cannot lose one, and deleting an answer takes its decision back.

import { z } from 'zod';
import { lessonSchema } from '../learn/lesson.ts';
import { type Finding, severitySchema, type View, viewSchema } from '../report/schema.ts';
import { SEVERITY_RANK } from '../report/verdict.ts';
import { allComments, type Conversation } from './conversation.ts';
import { defineMark } from './marks.ts';

/** Rewording a line moves the width at which it breaks. That is still the view that was seen. */
const WIDTH_SLACK_PX = 48;

/** A finding as it was when somebody accepted it. */
const sightSchema = z.object({
  id: z.string(),
  severity: severitySchema,
  fingerprint: z.string().optional(),
  views: z.array(viewSchema.pick({ route: true, variant: true, widths: true })),
});

const decisionSchema = z.object({
  act: z.enum(['dismiss', 'approve', 'override']),
  by: z.string(),
  reason: z.string(),
  head: z.string(),
  sights: z.array(sightSchema),
});

const answerSchema = z.object({
  /** The id of the comment that it answers. */
  to: z.number(),
  /** The head at the time. */
  head: z.string(),
  decisions: z.array(decisionSchema),
  /** The ids of the findings that it promises to fix. */
  fix: z.array(z.string()).optional(),
  /** What it promises to make a rule or an exception of. */
  lesson: lessonSchema.optional(),
});

type Sight = z.infer<typeof sightSchema>;
export type Decision = z.infer<typeof decisionSchema> & {
  /** Set where it was made in another pull request. */
  pull?: number;
};
export type Answer = z.infer<typeof answerSchema>;

export const answerMark = defineMark('answer', answerSchema);

export function answersIn(conversation: Conversation): (Answer & { at: number })[] {
  return allComments(conversation).flatMap(({ isOurs, isIntact, body, writtenAt }) => {
    const answer = isOurs && isIntact ? answerMark.read(body) : undefined;
    return answer ? [{ ...answer, at: writtenAt }] : [];
  });
}

export function decisionsIn(conversation: Conversation): Decision[] {
  return answersIn(conversation).flatMap(({ decisions }) => decisions);
}

function newViews({ views }: Finding): View[] {
  return views.filter(({ status }) => status === 'new');
}

export function sightOf(finding: Finding): Sight {
  const { id, severity, fingerprint } = finding;
  const views = newViews(finding).map(({ route, variant, widths }) => ({ route, variant, widths }));
  return { id, severity, fingerprint, views };
}

function wasSeen(view: View, sights: Sight[]): boolean {
  const seen = sights
    .flatMap(({ views }) => views)
    .filter(({ route, variant }) => route === view.route && variant === view.variant);
  const ranges = seen.flatMap(({ widths }) => widths);
  const isWithin = ([from, to]: [number, number]): boolean =>
    ranges.some(([first, last]) => from >= first - WIDTH_SLACK_PX && to <= last + WIDTH_SLACK_PX);
  return seen.length > 0 && view.widths.every(isWithin);
}

/** Gives the decision that settles a finding, unless it has spread, changed or grown graver since. */
export function createSettler(decisions: Decision[]): (finding: Finding) => Decision | undefined {
  const byId = new Map<string, { sight: Sight; decision: Decision }[]>();
  for (const decision of decisions) {
    for (const sight of decision.sights) {
      byId.set(sight.id, [...(byId.get(sight.id) ?? []), { sight, decision }]);
    }
  }
  return (finding) => {
    const matches = (byId.get(finding.id) ?? []).filter(
      ({ sight }) =>
        sight.fingerprint === finding.fingerprint &&
        SEVERITY_RANK[sight.severity] >= SEVERITY_RANK[finding.severity],
    );
    const sights = matches.map(({ sight }) => sight);
    const isCovered = newViews(finding).every((view) => wasSeen(view, sights));
    return isCovered ? matches.at(-1)?.decision : undefined;
  };
}

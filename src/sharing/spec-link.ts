// What a link to the spec alone carries: all that the sender asked for, and nothing that their model made of it.
import { RUN_FORMAT, type EventOf, type RunEvent } from '../run/events.ts';
import type { RunState } from '../run/state.ts';

function textsByModel(event: RunEvent): string[] {
  if (event.type === 'condensed') return event.program.map(({ text }) => text);
  return event.type === 'planned' && event.by !== 'user' ? event.instructions.map(({ text }) => text) : [];
}

/** The whole plan if the sender wrote any of it. Repairs are left out, since they are about this run's files. */
function ownPlan(
  events: readonly RunEvent[],
  { program, phase, plansAfter, followUps }: RunState,
): string[] | undefined {
  const byModel = new Set(events.flatMap(textsByModel));
  const texts = program.flatMap(({ text, mends, about }) => ((mends ?? about) ? [] : text));
  if (texts.every((text) => byModel.has(text))) return undefined;
  const unplanned = phase === 'planning' || plansAfter ? followUps.slice(-1) : [];
  return [...texts, ...unplanned];
}

export function specAlone(events: readonly RunEvent[], state: RunState): EventOf<'started'> {
  const { followUps, settings, isChecked } = state;
  const own = state.requirements.flatMap(({ text, isUsers }) => (isUsers ? `- ${text}` : []));
  const spec = [
    state.spec,
    ...followUps.map((text, index) => `## Follow-up ${index + 1}\n\n${text}`),
    ...(own.length > 0 ? [`## Further requirements\n\n${own.join('\n')}`] : []),
  ].join('\n\n');
  const program = ownPlan(events, state) ?? settings.program;
  return {
    type: 'started',
    format: RUN_FORMAT,
    spec,
    settings: { ...settings, ...(program && { program }) },
    isChecked,
  };
}

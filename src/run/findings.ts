// What gates find. Nothing in this folder knows one kind of finding from another.
import { z } from 'zod';
import { plural } from '../util/plural.ts';
import { count } from './messages.ts';

export const finding = z.object({
  kind: z.string(),
  severity: z.enum(['failure', 'caveat', 'note']),
  /** A whole sentence, in the user's words. Any further lines are a diff. */
  message: z.string(),
  path: z.string().optional(),
  line: count.optional(),
  /** What tells it from others of its kind, such as a test's id. */
  subject: z.string().optional(),
  /** What findings of its kind count: `test` gives “3 tests dropped”. */
  unit: z.string().optional(),
  /** A failure or a caveat holds up every completion, unless it is due only at the last one, or never. */
  due: z.enum(['end', 'never']).optional(),
  /** Set if it is about what this instruction did. Once accepted, it stays with the run until its gate clears it. */
  instruction: count.optional(),
});
export type Finding = z.infer<typeof finding>;

export const keyOf = ({ kind, subject = '' }: Pick<Finding, 'kind' | 'subject'>): string => `${kind} ${subject}`;

export const isNote = ({ severity }: Finding): boolean => severity === 'note';

/** A finding as the model and a follow-up are told it. */
export function withPlace({ message, path, line }: Finding): string {
  const [sentence = '', ...diff] = message.split('\n');
  const place =
    path === undefined || (line === undefined && sentence.includes(path)) ? '' : ` (${path}${line ? `:${line}` : ''})`;
  return [sentence + place, ...diff].join('\n');
}

export interface FindingGroup {
  /** Such as “3 tests dropped”, or “untested”. */
  label: string;
  severity: Finding['severity'];
  findings: Finding[];
}

/** Failures and caveats by kind, the failures first. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const each of findings.filter((one) => !isNote(one))) {
    const { kind, severity, unit } = each;
    const group = groups.get(`${severity} ${kind}`) ?? { label: '', severity, findings: [] };
    group.findings.push(each);
    group.label =
      `${unit === undefined ? '' : plural(group.findings.length, unit === 'instruction' ? 'step' : unit)} ${kind.replaceAll('-', ' ')}`.trim();
    groups.set(`${severity} ${kind}`, group);
  }
  const sorted = [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
  return sorted.sort((a, b) => Number(b.severity === 'failure') - Number(a.severity === 'failure'));
}

export const labelsOf = (findings: readonly Finding[]): string[] => groupFindings(findings).map(({ label }) => label);

/** For the findings of one instruction, where “1 step untested” would say too much. */
export const labelsWithin = (findings: readonly Finding[]): string[] =>
  labelsOf(findings.map((each) => (each.unit === 'instruction' ? { ...each, unit: undefined } : each)));

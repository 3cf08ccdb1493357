import { z } from 'zod';
import { verdict, type Verdict } from '../../run/evaluation.ts';
import { tidyPath } from '../../run/paths.ts';
import { accept, refuseIfEarly } from './completion.ts';
import { noSuchFile } from './near-miss.ts';
import { defineTool, invalid, type ToolUse } from './tool.ts';

const MAX_CITATIONS = 8;

async function whyNotThere({ path, line }: Verdict['evidence'][number], use: ToolUse): Promise<string | null> {
  const hash = use.state.files.get(path);
  if (hash === undefined) return `${path}: ${noSuchFile(path, use.state.files)}`;
  const cited = (await use.environment.read(hash)).split('\n')[line - 1];
  return cited?.trim() ? null : `${path} has nothing on line ${line}`;
}

export const submitVerdict = defineTool({
  name: 'submit_verdict',
  description: 'Finish the instruction with a short reason, the lines that show it, and the verdict.',
  schema: verdict.extend({ reason: z.string().trim().min(1), evidence: verdict.shape.evidence.default([]) }),
  async run(given, use) {
    const refusal = refuseIfEarly(use.state);
    if (refusal) return refusal;
    const evidence = given.evidence.slice(0, MAX_CITATIONS).map(({ path, line }) => ({ path: tidyPath(path), line }));
    if (given.implemented && evidence.length === 0) return invalid('Not accepted. Cite a line that implements it.');
    const misses = (await Promise.all(evidence.map((each) => whyNotThere(each, use)))).filter(Boolean);
    if (misses.length > 0) return invalid(`Not accepted. ${misses.join('; ')}.`);
    return accept(JSON.stringify({ ...given, evidence }));
  },
});

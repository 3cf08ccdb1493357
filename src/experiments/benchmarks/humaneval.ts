// HumanEval (Chen et al., 2021), from the user's own file.
import { z } from 'zod';
import { kindForLanguage } from '../../kinds/index.ts';
import { NO_PACKAGES } from '../../run/confinement.ts';
import { readProject } from '../../run/contents.ts';
import { fieldsOf, parseJson } from '../../util/json.ts';
import { plainTextOf } from '../../util/text-of.ts';
import type { GradingEnvironment } from '../environment.ts';
import type { Tree } from '../tree.ts';

export const HUMANEVAL_KIND = kindForLanguage('python');
export const MAX_PROBLEM_FILE_BYTES = 20e6;
const SOLUTION = 'solution.py';
const HARNESS = '_held_out.py';
const SECONDS = 30;
const MAX_MESSAGE = 300;

export const problem = z.object({ id: z.string(), prompt: z.string(), entryPoint: z.string(), test: z.string() });
export type Problem = z.infer<typeof problem>;

const filled = z.string().regex(/\S/, 'it is empty');
const line = z.object({
  task_id: z.coerce.string().pipe(filled),
  prompt: filled,
  entry_point: z.string().regex(/^[\p{L}_][\p{L}\p{N}_]*$/u, 'it is not the name of a function'),
  test: filled,
});

/** Takes JSON Lines. The canonical solutions are not kept. */
export function readProblems(text: string, file: string): Problem[] {
  const problems = plainTextOf(text)
    .split('\n')
    .flatMap((each, index) => {
      if (each.trim() === '') return [];
      const place = `Line ${index + 1} of ${file}`;
      const { task_id: id, prompt, entry_point: entryPoint, test } = fieldsOf(line, parseJson(each, place), place);
      return { id, prompt, entryPoint, test };
    });
  if (problems.length === 0) throw new Error(`${file} has no problems.`);
  return problems;
}

/** All that a model is told of a problem. */
export function specOf({ id, prompt, entryPoint }: Problem): string {
  return `# ${id}

Complete the Python function ${entryPoint} below, as its docstring says. Write ${SOLUTION} with all of this code, the function completed, using only the standard library. Put your tests in test_solution.py. No other file is needed, whatever else you are told.

\`\`\`python
${prompt.trim()}
\`\`\``;
}

// The prompt runs first, since some tests call a helper that it defines. Only a check that returns prints the word.
const HARNESS_SOURCE = `import json, sys
given = json.load(sys.stdin)
scope = {"__name__": "solution"}
exec(compile(given["prompt"], "prompt", "exec"), scope)
with open(sys.path[0] + "/${SOLUTION}", "rb") as file:
    exec(compile(file.read(), "${SOLUTION}", "exec"), scope)
exec(compile(given["test"], "held-out tests", "exec"), scope)
scope["check"](scope[given["entryPoint"]])
sys.__stderr__.write(given["word"])
`;

/** Runs the held-out tests in a fresh sandbox. Resolves to why they failed, or to null. */
export async function whyFails(stated: Problem, files: Tree, environment: GradingEnvironment): Promise<string | null> {
  if (!files.some(([path]) => path === SOLUTION)) return `There is no ${SOLUTION}.`;
  const project = new Map([...(await readProject(new Map(files), environment.read)), [HARNESS, HARNESS_SOURCE]]);
  const word = crypto.randomUUID();
  const input = { args: [], stdin: JSON.stringify({ ...stated, word }), env: {}, files: {}, wanted: [] };
  const runtime = await environment.confined(HUMANEVAL_KIND, NO_PACKAGES);
  const run = async (): ReturnType<typeof runtime.runCases> =>
    runtime.runCases(project, HARNESS, [input], { seconds: SECONDS, signal: environment.signal });
  const [first] = await run();
  // Sandboxes share a process, and laptops sleep, so one abort is not held against a solution.
  const [output] = first?.aborted ? await run() : [first];
  if (!output) throw new Error('The runtime left out a case.');
  if (output.exitCode === 0 && output.stderr.includes(word)) return null;
  const last = output.exitCode === 0 ? '' : output.stderr.trim().split('\n').at(-1);
  return (output.aborted ?? (last || 'It exited before the tests ended.')).slice(0, MAX_MESSAGE).toWellFormed();
}

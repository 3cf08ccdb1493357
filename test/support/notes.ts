// A toy project that is built in two steps, and then takes follow-ups.
import { call, complete, edit, instructionOf, together, view, write, type Answer, type ModelScript } from './script.ts';

export const FIRST = { 'test_a.py': 'pass one\n', 'src/notes.py': 'A = 1\n', 'old/gone.py': 'B = 1\n' };
export const NOTES = { 'test_a.py': 'pass one\n', 'test_b.py': 'pass two\n', 'src/notes.py': 'A = 2\n' };

/** A follow-up "Write PATH." puts a line in that file. */
export const notesModel: ModelScript = (asked) => {
  const path = [...asked.system.matchAll(/^Write (\S+)\.$/gm)].at(-1)?.[1];
  if (asked.tools.includes('submit_plan'))
    return call('submit_plan', {
      instructions: path ? [`Write ${path}.`] : ['Begin it. Keep it small.', 'Go on with it.'],
    });
  const second = [
    edit('src/notes.py', '1', '2'),
    call('delete_files', { paths: ['old/gone.py'] }),
    write({ 'test_b.py': 'pass two\n' }),
  ];
  const steps: Answer[] = [[write(FIRST)], [together(...second)]][instructionOf(asked) - 1] ?? [
    view(path!),
    write({ [path!]: 'BY_MODEL = 1\n' }),
  ];
  return steps[asked.turns.filter(({ role }) => role === 'assistant').length] ?? complete('It is there.');
};

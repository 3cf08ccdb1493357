import fc from 'fast-check';
import { call, edit, program, together, view, write, type Answer } from './script.ts';

const path = fc.constantFrom('a', 'b', 'lib/c', 'test_x', 'test_y');
const content = fc.oneof(
  fc.constantFrom('pass one', 'pass one\npass two', 'fail one no', 'lint', 'broken', '\uFEFF“é”\r\n🙂\\n"', ''),
  fc.nat(900).map((words) => 'some words '.repeat(words)),
);

const oneCall = fc.oneof(
  { weight: 3, arbitrary: fc.dictionary(path, content, { minKeys: 1, maxKeys: 2 }).map(write) },
  fc.array(path, { minLength: 1, maxLength: 3 }).map((paths) => view(...paths)),
  path.map((file) => edit(file, 'one', 'three')),
  path.map((file) => call('delete_files', { paths: [file] })),
  fc.constantFrom(
    call('run_tests', {}),
    call('run_file', { path: 'a' }),
    call('nonsense', {}),
    call('write_files', '{"files'),
  ),
);
const step = fc.oneof(
  { weight: 5, arbitrary: fc.array(oneCall, { minLength: 1, maxLength: 3 }).map((calls) => together(...calls)) },
  fc.constant<Answer>({ text: 'Let me think.' }),
);

const MEND = write({ a: '', b: 'b', 'lib/c': 'c', test_x: 'pass one', test_y: 'pass two' });

/** A model that does all sorts, good and bad. After a restart it goes straight to mending, so that the run ends. */
export const arbitraryScript = fc
  .array(fc.array(step, { maxLength: 5 }), { minLength: 1, maxLength: 3 })
  .map((instructions) => {
    const [first, restarted] = [
      program(...instructions.map((steps) => [...steps, MEND])),
      program(...instructions.map(() => [MEND])),
    ];
    return (asked: Parameters<typeof first>[0]) =>
      (asked.turns[0].text.includes('earlier context') ? restarted : first)(asked);
  });

import { expect, test } from 'vitest';
import { Problems } from './problems.ts';

const trace = (line: string, error: string) =>
  `Traceback (most recent call last):\n  File "app.py", line 3, in <module>\n    ${line}\n${error}\n`;
const NO_TABLE = trace('db.execute(query)', 'sqlite3.OperationalError: no such table: posts');

test.each([
  [trace('key = os.environ["SECRET_KEY"]', "KeyError: 'SECRET_KEY'"), '', true],
  [trace('key = settings["key"]', "KeyError: 'key'"), '', undefined],
  [NO_TABLE, 'app.cli.add_command(init_db)', true],
  [NO_TABLE, '', undefined],
])('an app that only awaits its set-up is told from a broken one: %#', (printed, code, isUnsupported) => {
  const problems = new Problems(new Map([['app.py', code]]));
  problems.print(printed);
  const found = problems.ofServer('GET / answered 500.');
  expect([found.line, found.isUnsupported]).toEqual([3, isUnsupported]);
});

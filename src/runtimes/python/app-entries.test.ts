// The page picks the files and Python finds the app in them. Neither needs the sandbox, so both run natively here.
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { execute } from '../../../test/support/execute.ts';
import { folderWith } from '../../../test/support/folders.ts';
import { NATIVE_PYTHON } from '../../../test/support/native-python.ts';
import { appEntries } from './app-entries.ts';

const FIND = `import json, os, sys, _tabwright
_tabwright.PROJECT = os.getcwd()
from _tabwright.serving import finding, handover
handover.catch_servers()
found = next(filter(None, (finding.app_in(**entry) for entry in json.loads(sys.argv[1]))))
print(found.app.mark, os.path.relpath(os.getcwd(), _tabwright.PROJECT))`;

const HEAD = 'from starlette.applications import Starlette\n';
const made = (name: string, mark = '"found"') => `${HEAD}${name} = Starlette()\n${name}.mark = ${mark}\n`;
const FACTORY = `${HEAD}def create_app():\n    made = Starlette()\n    made.mark = "found"\n    return made\n`;
const started = (call: string) => `import uvicorn\ndef main():\n    ${call}\nif __name__ == "__main__":\n    main()\n`;

const LAYOUTS: Record<string, Record<string, string>> = {
  'a bare callable': { 'hello.py': '\uFEFFasync def app(scope, receive, send):\r\n    pass\r\napp.mark = "found"\r\n' },
  'a factory under src/': { 'src/shop/__init__.py': '', 'src/shop/web.py': FACTORY },
  'the outer of two apps': { 'web.py': `${made('inner', '"inner"')}${made('outer')}outer.mount("/v1", inner)\n` },
  'a package without __init__.py': {
    'app/main.py': `from .db import MARK\n${made('app', 'MARK')}`,
    'app/db.py': 'MARK = "found"',
  },
  'a script that names a factory': {
    'shop.py': FACTORY,
    'go.py': started('uvicorn.run("shop:create_app", factory=True, reload=True)'),
  },
  'a script that sets up first': {
    'shop/__init__.py': made('app', '"too early"'),
    'shop/__main__.py': `from . import app\napp.mark = "found"\n${started('uvicorn.Server(uvicorn.Config(app)).run()')}`,
  },
  'an app beside a seeding script': {
    'web.py': made('app'),
    'seed.py': 'import asyncio\nfrom web import app\nif __name__ == "__main__":\n    asyncio.run(1 / 0)\n',
  },
};

async function find(files: Record<string, string>) {
  const entries = JSON.stringify(appEntries(new Map(Object.entries(files))));
  const env = { PYTHONPATH: resolve('src/runtimes/python/guest'), PYTHONDONTWRITEBYTECODE: '1' };
  const { stdout, stderr } = await execute(NATIVE_PYTHON, ['-c', FIND, entries], { cwd: folderWith(files), env });
  return (stdout + stderr).trim();
}

test.concurrent.each(Object.entries(LAYOUTS))('the preview finds %s', async (_, files) => {
  expect(await find(files)).toBe('found .');
});

test('an app in a folder with its own requirements is run from there', async () => {
  const main = `from app.db import MARK\n${made('app', 'MARK')}`;
  const files = { 'backend/requirements.txt': '', 'backend/app/main.py': main, 'backend/app/db.py': 'MARK = "found"' };
  expect(await find(files)).toBe('found backend');
});

test('a project that is no web app has no entry, and Django starts from manage.py', () => {
  const entriesOf = (files: Record<string, string>) => appEntries(new Map(Object.entries(files)));
  expect(
    entriesOf({ 'main.py': 'app = Game()\nif __name__ == "__main__":\n    app.run()', 'tests/web.py': made('app') }),
  ).toEqual([]);
  const django = {
    'wsgi.py': 'application = get_wsgi_application()',
    'a/b/manage.py': 'execute_from_command_line(sys.argv)',
  };
  expect(entriesOf(django)[0]).toEqual({ path: 'a/b/manage.py', kind: 'django' });
});

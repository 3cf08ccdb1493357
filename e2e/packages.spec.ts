import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './support/app.ts';
import { execute } from './support/command.ts';
import { gate, lastWords, listen } from './support/model-server.ts';
import { NATIVE_PYTHON } from './support/native-python.ts';
import { program, write } from './support/script.ts';
import { THOROUGH } from './support/tags.ts';

const WHEELS = '.cache/index-wheels';
const PINS = ['python-slugify==8.0.4', 'text-unidecode==1.3', 'pytest-mock==3.14.0', 'ujson==5.10.0'];

/** A simple index of real wheels: one with a dependency, a pytest plugin, and one that is compiled. */
async function startIndex(beforeWheel: Promise<void>) {
  const target = ['--only-binary=:all:', '--python-version=3.12', '--platform=manylinux2014_x86_64'];
  if (!existsSync(WHEELS) || readdirSync(WHEELS).length < PINS.length)
    expect(
      (await execute(NATIVE_PYTHON, ['-m', 'pip', 'download', '--no-deps', '--dest', WHEELS, ...target, ...PINS])).code,
    ).toBe(0);
  const asked: string[] = [];
  const server = await listen(async ({ url = '' }, response) => {
    asked.push(url);
    response.setHeader('access-control-allow-origin', '*').setHeader('cache-control', 'no-store');
    const [, kind, name] = url.split('/');
    const file = readdirSync(WHEELS).find((each) => each === name || each.startsWith(`${name?.replaceAll('-', '_')}-`));
    if (!file) return response.writeHead(404).end();
    const bytes = readFileSync(`${WHEELS}/${file}`);
    if (kind === 'files') return beforeWheel.then(() => response.end(bytes));
    const link = `<a href="../../files/${file}#sha256=${createHash('sha256').update(bytes).digest('hex')}">${file}</a>`;
    return response.writeHead(200, { 'content-type': 'text/html' }).end(`<html><body>${link}</body></html>`);
  });
  return { ...server, asked };
}

const TEST = `from slugify import slugify

def test_slug(mocker):
    assert slugify(mocker.Mock(return_value="Déjà vu")()) == "deja-vu"
`;

test(
  'other packages come from the index, with progress, once; one that cannot be had is named',
  THOROUGH,
  async ({ app, page, serve }) => {
    const wheels = gate();
    const index = await startIndex(wheels.until);
    await page.goto('./#/settings');
    await page.getByLabel('Package index').fill(`${index.origin}/simple/`);
    await app.button('Save index').click();

    const files = {
      'requirements.txt': '\uFEFF# For slugs\r\nPython_Slugify>=8\r\n\r\nFlask\r\n',
      'pyproject.toml': '[project]\nname = "slugs"\n[project.optional-dependencies]\ntest = ["pytest-mock"]\n',
      'test_slug.py': TEST,
    };
    const bad = write({
      'requirements-dev.txt': `ujson\nno-such-package\nsneaky @ ${index.origin}/elsewhere/sneaky-1-py3-none-any.whl\n`,
    });
    const server = await serve(program([write(files), bad]));
    await app.build(server.url, { window: 32_000 });
    await expect(page.getByRole('banner')).toContainText(/Installing .*Python_Slugify/);
    wheels.open();
    await expect(app.status).toHaveText('Complete');
    expect(lastWords(server)).toMatch(
      /ujson could not be installed: there is no pure-Python wheel.*no-such-package could not be installed: the index has no.*sneaky.* was ignored/s,
    );
    expect(index.asked.filter((url) => url.endsWith('.whl'))).toHaveLength(3);
    expect(index.asked.join()).not.toMatch(/flask|elsewhere|simple\/pytest\//i);

    index.close();
    await page.reload();
    await app.build((await serve(program([write(files)]))).url);
    await expect(app.status).toHaveText('Complete');
  },
);

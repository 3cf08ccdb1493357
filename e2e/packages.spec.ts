import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './support/app.ts';
import { gate, lastWords } from '../test/support/model-server.ts';
import { downloadWheels, PYODIDE_PLATFORM, serveFolders, sha256, startIndex } from './support/python-index.ts';
import { openSandbox, outcomes } from './support/sandbox.ts';
import { program, write } from '../test/support/script.ts';

/** One with a dependency, a pytest plugin, and one that is compiled. */
const PINS = ['python-slugify==8.0.4', 'text-unidecode==1.3', 'pytest-mock==3.14.0', 'ujson==5.10.0'];

const TEST = `from slugify import slugify

def test_slug(mocker):
    assert slugify(mocker.Mock(return_value="Déjà vu")()) == "deja-vu"
`;

test('other packages come from the index, with progress, once; one that cannot be had is named', async ({
  app,
  page,
  serve,
}) => {
  const wheels = gate();
  const index = await startIndex(PINS, wheels.until);
  await page.goto('./#/settings');
  await page.getByLabel('Package index').fill(`${index.origin}/simple/`);
  await app.button('Save index').click();

  const files = {
    'requirements.txt': '\uFEFF# For slugs\r\nPython_Slugify>=8\r\n\r\nFlask\r\n',
    'pyproject.toml': '[project]\nname = "slugs"\n[project.optional-dependencies]\ntest = ["pytest-mock"]\n',
    'test_slug.py': TEST,
  };
  const bad = write({
    'requirements-test.txt': `ujson\nno-such-package\nsneaky @ ${index.origin}/elsewhere/sneaky-1-py3-none-any.whl\n`,
  });
  const server = await serve(program([write(files), bad]));
  await app.build(server.url, { window: 32_000 });
  await expect(page.getByRole('banner')).toContainText(/Installing .*Python_Slugify/);
  wheels.open();
  await expect(app.status).toHaveText('Complete, with caveats');
  expect(lastWords(server)).toMatch(
    /no-such-package could not be installed: the index has no.*ujson could not be installed: ujson 5.10.0 has no build.*sneaky.* was ignored/s,
  );
  expect(index.asked.filter((url) => url.endsWith('.whl'))).toHaveLength(3);
  expect(index.asked.join()).not.toMatch(/flask|elsewhere|simple\/pytest\//i);

  index.close();
  await page.reload();
  await app.build((await serve(program([write(files)]))).url);
  await expect(app.status).toHaveText('Complete');
});

const SUM = {
  'requirements.txt': 'numpy\n',
  'test_sum.py': 'import numpy\ndef test_sum():\n    assert numpy.linalg.det(numpy.eye(3) * 2).round() == 8\n',
};

test('a compiled package comes from Pyodide’s distribution, if its hash is the lock file’s', async ({ page }) => {
  const folder = await downloadWheels(['numpy==2.6.0'], PYODIDE_PLATFORM);
  const [file] = readdirSync(folder);
  const wheel = readFileSync(`${folder}/${file}`);
  const numpy = { version: '2.6.0', file_name: file, depends: [], sha256: sha256(wheel) };
  const lock = JSON.stringify({ packages: { numpy } });
  const { call, check } = await openSandbox(page);
  async function checkWith(content: Buffer) {
    const host = await serveFolders([], { distribution: { 'pyodide-lock.json': lock, [file]: content } });
    await call('usePackageIndex', `${host.origin}/simple`);
    return check(SUM).finally(host.close);
  }

  const refused = await checkWith(Buffer.concat([wheel, Buffer.from([0])]));
  expect(refused.findings?.[0].message).toMatch(/numpy could not be installed: .* does not match its published hash/);
  expect(refused.tests).toMatchObject([{ outcome: 'failed', isUnsupported: true }]);
  expect(outcomes(await checkWith(wheel))).toEqual({ 'test_sum.py::test_sum': 'passed' });
});

test('a later line holds back what an earlier one needs', async ({ page }) => {
  const index = await startIndex(['fastapi==0.115.6', 'starlette==0.41.3', 'pydantic==1.10.27'], undefined, 'any');
  const { check } = await openSandbox(page, { index: `${index.origin}/simple` });
  const source = `import fastapi.testclient, pydantic
def test_old():
    assert (pydantic.VERSION, fastapi.testclient.TestClient(fastapi.FastAPI()).get("/").status_code) == ("1.10.27", 404)
`;
  for (const lines of ['fastapi==0.115.6\npydantic<2\nhttpx', 'pydantic<2\nhttpx\nfastapi==0.115.6']) {
    const report = await check({ 'requirements.txt': lines, 'test_old.py': source });
    expect([outcomes(report), report.findings]).toEqual([{ 'test_old.py::test_old': 'passed' }, undefined]);
  }
  index.close();
});

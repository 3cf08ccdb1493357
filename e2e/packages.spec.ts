import { expect, test } from './support/app.ts';
import { gate, lastWords } from '../test/support/model-server.ts';
import { startIndex } from './support/python-index.ts';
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
    'requirements-dev.txt': `ujson\nno-such-package\nsneaky @ ${index.origin}/elsewhere/sneaky-1-py3-none-any.whl\n`,
  });
  const server = await serve(program([write(files), bad]));
  await app.build(server.url, { window: 32_000 });
  await expect(page.getByRole('banner')).toContainText(/Installing .*Python_Slugify/);
  wheels.open();
  await expect(app.status).toHaveText('Complete, with caveats');
  expect(lastWords(server)).toMatch(
    /ujson could not be installed: ujson 5.10.0 has no build.*no-such-package could not be installed: the index has no.*sneaky.* was ignored/s,
  );
  expect(index.asked.filter((url) => url.endsWith('.whl'))).toHaveLength(3);
  expect(index.asked.join()).not.toMatch(/flask|elsewhere|simple\/pytest\//i);

  index.close();
  await page.reload();
  await app.build((await serve(program([write(files)]))).url);
  await expect(app.status).toHaveText('Complete');
});

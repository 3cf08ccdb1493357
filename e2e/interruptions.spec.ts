// Each screen whose work takes long is left, reloaded, double-clicked and opened twice, and must show what is stored.
import { ARITHMETIC, arithmeticModel, tiny } from '../test/support/arithmetic.ts';
import { gate, type Behaviour } from '../test/support/model-server.ts';
import { QUICK_FILES } from '../test/support/node-projects.ts';
import { complete, program, together, write } from '../test/support/script.ts';
import { builder, SPEC } from '../test/support/sums.ts';
import { App, expect } from './support/app.ts';
import { addModel, zipFile } from './support/experiments.ts';
import { test } from './support/quick.ts';

/** A provider that knows no model named `typo`, and never finishes its answer to the request of this number. */
function hangingAt(serial: number) {
  const reached = gate();
  const behaviour: Behaviour = {
    mishap({ body }, each) {
      if (body.model === 'typo') return { status: 404, body: { error: { message: 'No such model.' } } };
      if (each === serial) reached.open();
      return each === serial && { holdAt: 0.5, until: gate().until };
    },
  };
  return { behaviour, reached: reached.until };
}

interface Screen {
  /** What must be clicked to see it, once its address is open. */
  open?: (app: App) => Promise<void>;
  shown: (app: App) => Promise<unknown>;
  /** The same, worked out from the database. */
  stored: (app: App) => Promise<unknown>;
  resume: string;
  finished: (app: App) => Promise<void>;
}

async function agrees(app: App, { shown, stored }: Screen) {
  await expect(async () => expect(await shown(app)).toEqual(await stored(app))).toPass({
    timeout: 60_000,
    intervals: [100],
  });
}

const leave = async ({ page }: App) => {
  await page.evaluate(() => (location.hash = '#/settings'));
  await page.getByRole('heading', { name: 'Settings' }).waitFor();
};

async function comeBack(app: App, screen: Screen) {
  await app.page.goBack();
  await screen.open?.(app);
  await agrees(app, screen);
}

/** Begins while a request hangs. Resolves to the second tab once the work has finished. */
async function interrupt(app: App, screen: Screen) {
  await agrees(app, screen);
  await leave(app);
  await comeBack(app, screen);

  const other = new App(await app.page.context().newPage());
  await other.page.goto(app.page.url());
  await screen.open?.(other);
  await agrees(other, screen);

  await app.page.reload();
  await screen.open?.(app);
  await agrees(app, screen);
  await expect(other.button(screen.resume)).toBeEnabled();
  // The second tab looks elsewhere for all the rest, and the first for a part of it.
  await leave(other);
  await app.button(screen.resume).dblclick();
  await leave(app);
  await comeBack(app, screen);
  await screen.finished(app);
  await agrees(app, screen);
  await comeBack(other, screen);
  await screen.finished(other);
  return other;
}

const isComplete = (app: App) => expect(app.status).toHaveText('Complete');

const progressOf = (total: string): Screen => ({
  shown: async ({ page }) => (await page.getByTestId('progress').innerText()).split(' · ')[0],
  stored: async (app) => `${(await app.stored('results')).length} of ${total}`,
  resume: 'Resume',
  finished: isComplete,
});

async function changeModel(app: App, button: string, model: string, save: string) {
  await app.button(button).click();
  await app.dialog.getByLabel('Model', { exact: true }).fill(model);
  await app.dialog.getByLabel('Context window').fill('16000');
  await app.dialog.getByRole('button', { name: save, exact: true }).dblclick();
  await expect(app.dialog).toBeHidden();
}

test('a run', async ({ app, serve }) => {
  const { behaviour, reached } = hangingAt(3);
  const server = await serve(program([write(QUICK_FILES), write({ 'README.md': '# Sums' })]), behaviour);
  await app.prepare(server.url, { spec: SPEC });
  await app.button('Build').dblclick();
  await reached;
  await interrupt(app, {
    shown: async ({ page }) =>
      (await page.getByRole('region', { name: 'Files' }).innerText()).match(/\S+\.(js|json)\b/g)?.sort(),
    stored: async (tab) =>
      (await tab.stored('events'))
        .flatMap(({ type, files }) => (type === 'changed' ? files.map(({ path }: never) => path) : []))
        .filter((path) => path !== 'README.md')
        .sort(),
    resume: 'Resume',
    finished: isComplete,
  });
  // A plan, two writes and a completion, and the request that the reload cut off.
  expect([(await app.stored('runs')).length, server.received.length]).toEqual([1, 5]);
});

test('a library experiment, whose trial also fits a phone', async ({ app, page, serve }) => {
  const { behaviour, reached } = hangingAt(2);
  const server = await serve(arithmeticModel([]), behaviour);
  await page.goto('./#/libraries/new');
  await page.getByLabel('Task zip').setInputFiles(zipFile('arithmetic.zip', ARITHMETIC));
  await app.button('LibraryUseBench').click();
  await addModel(app, 'implementer', server.url);
  await page.getByLabel('Attempts').fill('1');
  await page.getByLabel('Runs at once').fill('1');
  await page.reload();
  await app.button('Start').dblclick();
  await reached;
  const other = await interrupt(app, progressOf('2 trials'));
  expect([(await app.stored('experiments')).length, server.received.length]).toEqual([1, 3]);
  const { trials } = JSON.parse(String(await other.download(() => other.button('ldb-result.json').click())));
  expect(trials).toMatchObject([{ score: 1 }, { score: 0 }]);

  await app.tab('Trials');
  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole('link', { name: 'double, scripted: 100.0' }).click();
  await expect(page.getByRole('cell', { name: '1.00' }).last()).toBeInViewport({ ratio: 1 });
});

test('a benchmark, whose model was mistyped', async ({ app, page, serve }) => {
  const { behaviour, reached } = hangingAt(3);
  const server = await serve(builder(), behaviour);
  const specs = ['1-spec.md', '2-spec.md'].map((name) => ({ name, mimeType: '', buffer: Buffer.from(SPEC) }));
  await page.goto('./#/benchmarks/new');
  await page.getByRole('checkbox', { name: 'URL shortener' }).uncheck();
  await page.getByLabel('Spec files').setInputFiles(specs);
  for (const name of ['1-spec', '2-spec']) await page.getByLabel(`Language of ${name}`).selectOption('node');
  await page.getByRole('region', { name: 'Methods' }).getByRole('checkbox').first().uncheck();
  await addModel(app, 'model', server.url, { model: 'typo', price: [1, 1, 1] });
  await page.getByLabel('Seeds').fill('1');
  await page.getByLabel('Runs at once').fill('1');
  await page.getByLabel('Spending cap').fill('2,5');
  await page.reload();
  await expect(page.getByLabel('Spending cap')).toHaveAttribute('aria-invalid', 'true');
  await page.getByLabel('Spending cap').fill('2.5');
  await app.button('Start').dblclick();
  await changeModel(app, 'Change the builder…', 'scripted', 'Save and resume');
  await reached;
  const other = await interrupt(app, progressOf('2 results'));
  expect([(await app.stored('experiments')).length, server.received.length]).toEqual([1, 4]);

  await app.menu('More actions', 'Change cap and concurrency…');
  await app.dialog.getByLabel('Spending cap').fill('7');
  await app.button('Save').click();
  await expect(other.page.getByTestId('progress')).toContainText('of $7');
});

test('a judge, which is then mistyped and capped', async ({ app, page, serve }) => {
  const { behaviour, reached } = hangingAt(4);
  const server = await serve(builder(), behaviour);
  await app.build(server.url, { spec: SPEC });
  await isComplete(app);
  await app.tab('Evaluation');
  await app.button('Judge the features').dblclick();
  await reached;
  const checklist = page.getByTestId('features');
  const kept = async () =>
    (await app.stored('events')).flatMap(({ type, features }) => (type === 'evaluated' ? features.judge : []));
  const other = await interrupt(app, {
    open: (tab) => tab.tab('Evaluation'),
    shown: (tab) => tab.page.getByRole('img', { name: /^(Implemented|Missing)$/ }).count(),
    stored: async (tab) =>
      (await tab.stored('events')).filter((event) => event.type === 'completed' && event.result).length,
    resume: 'Go on judging',
    finished: (tab) => expect(tab.button('Judge again…')).toBeVisible(),
  });
  expect([await kept(), server.received.length]).toEqual([['scripted'], 5]);

  await app.setLimit('Call limit', 1);
  await page.goBack();
  await app.tab('Evaluation');
  await changeModel(app, 'Judge again…', 'typo', 'Judge');
  await expect(other.alert).toContainText('No such model.');
  await other.page.close();
  await expect(checklist).toContainText(/50%.*by scripted/s);
  await changeModel(app, 'Change the judge…', 'second', 'Judge');
  await app.button('Raise the limit').click();
  await expect(checklist).toContainText(/50%.*by scripted/s);
  await app.dialog.getByLabel('Call limit').fill('9');
  await app.button('Save and go on').click();
  await expect(checklist).toContainText(/50%.*by second/s);
  await expect.poll(kept).toEqual(['scripted', 'second']);
});

test('a library, in which two tabs then write', async ({ app, page, serve }) => {
  const { behaviour, reached } = hangingAt(1);
  const files = {
    'instruction.md': '# Triple\n\nIt prints 3 times its argument.',
    'main.js': `import { number } from 'tiny';\nconsole.log(3 * number());\n`,
    'cases.json': JSON.stringify({ entry: 'main.js', cases: [{ name: 'one', args: ['1'], stdout: '3' }] }),
  };
  const server = await serve(() => together(write(files), complete()), behaviour);
  await page.goto('./#/libraries/mine');
  await page.getByLabel('Library file').setInputFiles(zipFile('tiny.zip', tiny('Number')));
  await app.button('Draft with a model…').click();
  await app.fillModel(server.url);
  await app.button('Draft').dblclick();
  await reached;
  const instructions = (tab: App) => tab.page.getByLabel('Instruction');
  const screen: Screen = {
    open: (tab) => tab.page.getByTestId('admission').click(),
    shown: (tab) => instructions(tab).evaluateAll((all: HTMLTextAreaElement[]) => all.map(({ value }) => value)),
    stored: async (tab) => (await tab.stored('libraries'))[0].problems.map(({ instruction }: never) => instruction),
    resume: 'Resume the draft',
    finished: (tab) => expect(tab.page.getByTestId('admission')).toHaveText('Admitted'),
  };
  const other = await interrupt(app, screen);
  expect(server.received).toHaveLength(2);

  await instructions(app).fill('It triples.');
  await expect(instructions(other)).toHaveValue('It triples.');
  await other.page.getByLabel('Name', { exact: true }).pressSequentially('all-');
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue(/all-/);
  await expect
    .poll(() => app.stored('libraries'))
    .toMatchObject([
      { problems: [{ name: expect.stringContaining('all-'), instruction: 'It triples.', admitted: null }] },
    ]);

  await page.getByLabel('Library file').setInputFiles(zipFile('other.zip', { 'other.py': '' }));
  await expect(app.dialog).toContainText('You brought other, in Python');
  await app.button('Add it as another').dblclick();
  await expect(page.getByRole('heading', { name: 'other' })).toBeVisible();
  expect((await app.stored('libraries')).map(({ name }) => name).sort()).toEqual(['other', 'tiny']);
});

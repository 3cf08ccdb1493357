import { join } from 'node:path';
import { findElision } from '../../src/machine/tools/elision.ts';
import { analyseWrite } from '../../src/machine/tools/loss.ts';
import { syntax } from '../../test/support/syntax.ts';
import { readLink } from '../../src/sharing/link.ts';
import { expect, test } from '../support/app.ts';
import { filesIn, folderWith } from '../../test/support/folders.ts';
import { tabwright } from '../support/command.ts';
import { allRecordings, replay } from './recordings.ts';
import { measure } from './token-count.ts';

const WINDOW = 8192;
const NAMES = ['url-shortener-1', 'microblog-4', 'chat-7'];

async function buildByCommand(name: string) {
  const { recording, url, requests, close } = await replay(name);
  const out = folderWith();
  const spec = join(folderWith({ 'spec.md': recording.spec }), 'spec.md');
  const result = await tabwright([
    'build',
    spec,
    '--out',
    out,
    '--base-url',
    url,
    '--window',
    String(WINDOW),
    '--json',
  ]);
  close();
  return { recording, requests, files: filesIn(out), ...result, report: JSON.parse(result.stdout) };
}

test('the command rebuilds three recorded runs exactly, for less than the paper’s implementation spent', async () => {
  const total = { calls: 0, tokens: 0, repeated: 0, referenceCalls: 0, referenceTokens: 0 };
  for (const name of NAMES) {
    const { recording, requests, files, code, report } = await buildByCommand(name);
    expect({ code, ...report }).toMatchObject({
      code: 0,
      status: 'complete',
      tests: recording.nativeTests,
      errors: 0,
    });
    expect(files).toEqual(recording.finalFiles);
    if (name === 'chat-7') expect(report.droppedTests).not.toEqual([]);

    const used = measure(requests);
    console.log(name, JSON.stringify({ ...used, ...recording.reference, dropped: report.droppedTests.length }));
    expect(used.largest).toBeLessThanOrEqual(WINDOW);
    total.calls += used.calls;
    total.tokens += used.tokens;
    total.repeated += used.repeated;
    total.referenceCalls += recording.reference.modelCalls;
    total.referenceTokens += recording.reference.promptTokens;
  }
  const ratios = {
    calls: total.calls / total.referenceCalls,
    tokens: total.tokens / total.referenceTokens,
    repeated: total.repeated / total.tokens,
  };
  console.log(JSON.stringify(ratios));
  expect(ratios.calls).toBeLessThanOrEqual(0.9);
  expect(ratios.tokens).toBeLessThanOrEqual(1);
  expect(ratios.repeated).toBeGreaterThanOrEqual(0.75);
});

for (const name of ['microblog-4', 'chat-7'])
  test(`the page rebuilds ${name} exactly`, async ({ app, page }) => {
    const { recording, url, close } = await replay(name);
    await app.build(url, { spec: recording.spec, window: WINDOW });
    await expect(app.status).not.toHaveText(/Running|Paused/, { timeout: 800_000 });
    close();
    await expect(app.status).toHaveText(/^Complete/);
    const { passed, failed, skipped } = recording.nativeTests;
    await expect(page.getByTestId('report')).toContainText(`${passed} passed, ${failed} failed, ${skipped} skipped`);
    expect(await app.exportedFiles()).toEqual(recording.finalFiles);
    if (name === 'microblog-4') {
      const link = await app.link('whole replay');
      console.log(`${name}: a link of ${link.length} characters`);
      expect(link.length).toBeLessThanOrEqual(40_000);
      expect((await readLink(link.split('#run=')[1])).events).toEqual(await app.stored('events'));
    }
    if (name !== 'chat-7') return;
    await expect(app.status).toHaveText('Complete, with caveats');
    await expect(page.getByTestId('report')).toContainText(/\d+ tests dropped.*test_app\.py::test_/);
  });

test('the writes of chat-2 that elide code are refused', async ({ app }) => {
  const { recording, url, close } = await replay('chat-2');
  const elision = '# ... rest of the code remains the same ...';
  await app.build(url, { spec: recording.spec, window: WINDOW });
  await expect(app.status).not.toHaveText(/Running|Paused/, { timeout: 800_000 });
  close();
  expect(JSON.stringify(await app.stored('events'))).toContain(`REFUSED app.py: the comment \\"${elision}`);
  expect((await app.stored('contents')).join()).not.toContain(elision);
});

test('elision is found in exactly the recordings that elide', async () => {
  for (const [name, { calls, elides }] of allRecordings()) {
    const files = new Map<string, string>();
    const comments = [];
    for (const call of calls.filter(({ tool, cutOff }) => tool === 'write_files' && !cutOff))
      for (const { path, content: after } of call.arguments.files) {
        comments.push(findElision(await analyseWrite({ path, before: files.get(path) ?? '', after }, [], syntax)));
        files.set(path, after);
      }
    expect(comments.some(Boolean), name).toBe(elides);
  }
});

// What a Django project's passing tests cannot show.
import { expect, test } from 'vitest';
import { finishedRun } from '../../../test/support/harness.ts';
import { inOrder, write } from '../../../test/support/script.ts';
import { findingsOf } from '../../run/verdict.ts';

const MODEL = 'from django.db import models\r\n\r\nclass Note(models.Model):\r\n    text = models.TextField()\r\n';
const [MARKER, MIGRATION] = ['notes/migrations/__init__.py', 'notes/migrations/0001_initial.py'];

async function messages(kind: string, files: Record<string, string>) {
  const run = await finishedRun(inOrder(write({ test_a: 'pass one', ...files })));
  return findingsOf(run.journal.state).flatMap((finding) => (finding.kind === kind ? finding.message : []));
}

test.each([
  [{ 'notes/models.py': MODEL }, 'notes/migrations/ holds no migration'],
  [{ 'notes/models/note.py': MODEL, [MARKER]: '' }, 'notes/migrations/ holds no migration'],
  [{ 'notes/models.py': MODEL, [MIGRATION]: '' }, `${MARKER} is missing`],
  [{ 'notes/models.py': MODEL, [MARKER]: '', [MIGRATION]: '' }, null],
  [{ 'notes/models.py': `${MODEL}\n    class Meta:\n        abstract = True\n` }, null],
  [{ 'notes/models.py': MODEL.replace('django.db', 'tortoise') }, null],
])('models that would get no table are named: %#', async (files, lack) => {
  expect(await messages('incomplete', files)).toEqual(lack ? [expect.stringContaining(lack)] : []);
});

test('a tests.py that pytest passed over is named, with the way to collect it, unless it is empty', async () => {
  const head = 'from django.test import TestCase\n';
  const tests = `${head}\nclass Notes(TestCase):\n    def test_home(self):\n        self.assertContains(self.client.get("/"), "Notes")\n`;
  expect(await messages('not-run', { 'notes/tests.py': tests, 'empty/tests.py': head })).toEqual([
    expect.stringMatching(/never ran notes\/tests\.py.*python_files.*pytest-django/),
  ]);
});

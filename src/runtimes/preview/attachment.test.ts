import { expect, test } from 'vitest';
import { attachmentIn } from './attachment.ts';

const nameOf = (headers: Record<string, string>, askedName?: string, status = 200) =>
  attachmentIn(
    { url: '/files/a%20b.bin?v=1', status, headers: Object.entries(headers), body: new Uint8Array() },
    askedName,
  )?.name;

test.each([
  ['attachment; filename=report.csv', 'report.csv'],
  ['Attachment; filename="a; \\"b\\".txt"', 'a; "b".txt'],
  [`attachment; filename=cafe.txt; filename*=UTF-8''caf%C3%A9.txt`, 'café.txt'],
  ['attachment; filename="../../photo\u202Egnp.exe"', 'photognp.exe'],
  ['attachment', 'a b.bin'],
  ['inline; filename=page.html', undefined],
])('the disposition %s gives the file %s', (disposition, name) => {
  expect(nameOf({ 'Content-Disposition': disposition })).toBe(name);
});

test('what cannot be shown is saved, as is what a link asks to download, but an error page is shown', () => {
  const types = ['application/pdf', 'text/csv', 'application/json', 'image/png', 'text/plain; charset=utf-8'];
  expect(types.filter((type) => nameOf({ 'content-type': type }))).toEqual(['application/pdf', 'text/csv']);
  expect([nameOf({}, 'mine.html'), nameOf({}, ''), nameOf({}, '', 404)]).toEqual(['mine.html', 'a b.bin', undefined]);
});

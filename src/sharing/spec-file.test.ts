// PDF.js needs a newer JavaScript than Node 20's, so PDFs are tested in the browser.
import { strToU8, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { docx, DOCX_TEXT } from '../../test/support/documents.ts';
import { readSpec } from './spec-file.ts';

const read = (bytes: Uint8Array) => readSpec(new File([bytes], 'spec'));

test.each([
  ['a Word document', docx(), DOCX_TEXT],
  ['UTF-16 text', Buffer.from('\uFEFFCafé\r\n1. Sell.\r\n', 'utf16le'), 'Café\n1. Sell.'],
])('a spec is read from %s', async (_, bytes, text) => {
  expect(await read(bytes)).toBe(text);
});

test.each([
  ['an empty document', docx(''), /holds no text/],
  ['half a document', docx().subarray(0, 200), /damaged.*Save it as/],
  ['an OpenDocument file', zipSync({ 'content.xml': strToU8('<a/>') }), /not a Word document.*Save it as/],
  ['an old Word file', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /Save it as a .docx/],
  ['rich text', strToU8('{\\rtf1 Shop}'), /Save it as a .docx/],
])('%s is refused with its cause and the next step', async (_, bytes, message) => {
  await expect(read(bytes)).rejects.toThrow(message);
});

test('a file that is too large is not read', async () => {
  const file = Object.defineProperty(new File([], 'dump.sql'), 'size', { value: 200e6 });
  const bytes = vi.spyOn(file, 'bytes');
  await expect(readSpec(file)).rejects.toThrow('dump.sql is larger than the limit of 20 MB');
  expect(bytes).not.toHaveBeenCalled();
});

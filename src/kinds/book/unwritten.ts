import type { Gate } from '../../machine/gates/gate.ts';
import { loadBook, OUTLINE } from './book.ts';

export const unwritten: Gate = {
  kind: 'incomplete',
  async find({ files, read }) {
    const { planned, chapters } = await loadBook(files, read);
    const written = new Set(chapters.map(({ number }) => number));
    const missing = planned.filter((number) => !written.has(number));
    const message = `The outline has chapters that are not written yet: ${missing.join(', ')}.`;
    return missing.length > 0 ? [{ severity: 'caveat', message, path: OUTLINE, due: 'end' }] : [];
  },
  warning: ([finding]) => `Note: ${finding?.message ?? ''}`,
};

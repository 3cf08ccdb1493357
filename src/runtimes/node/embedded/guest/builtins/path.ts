import ported, { type FormatInputPathObject } from 'node:path';
import { missing } from '../missing.ts';

const format = ported.format.bind(ported);

export const path = Object.assign(ported, {
  format: (parts: FormatInputPathObject): string => format({ ...parts, ext: parts.ext?.replace(/^(?=[^.])/, '.') }),
  win32: missing('path.win32'),
  toNamespacedPath: (name: string): string => name,
});

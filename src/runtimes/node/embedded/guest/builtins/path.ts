import ported from 'node:path';
import { missing } from '../missing.ts';

export const path = Object.assign(ported, {
  win32: missing('path.win32'),
  toNamespacedPath: (name: string): string => name,
});

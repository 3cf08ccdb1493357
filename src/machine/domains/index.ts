import type { RunSettings } from '../../run/settings.ts';
import { book } from './book.ts';
import type { Domain } from './domain.ts';
import { node } from './node.ts';
import { python } from './python.ts';
import { text } from './text.ts';

export const DOMAINS: Record<RunSettings['domain'], Domain> = { python, node, book, text };

export function isTestFile(path: string, domain: RunSettings['domain']): boolean {
  return DOMAINS[domain].testFile?.test(path) ?? false;
}

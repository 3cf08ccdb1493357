import { getLineInfo } from 'acorn';
import type { LintError } from '../../../../run/check.ts';
import { FILE_START, finding } from './findings.ts';

export function jsonErrors(path: string, text: string): LintError[] {
  try {
    const value: unknown = JSON.parse(text);
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    if (isObject || !path.endsWith('/package.json')) return [];
    return [finding(path, FILE_START, 'syntax-error', 'package.json must hold an object.')];
  } catch (error) {
    const { message } = error as Error;
    const offset = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    return [finding(path, { start: getLineInfo(text, offset) }, 'syntax-error', `Invalid JSON: ${message}`)];
  }
}

import type { Node } from 'estree';
import type { LintError } from '../../../../run/check.ts';
import type { Place } from '../../modules/errors.ts';
import { PROJECT } from '../../modules/paths.ts';

const MAX_MESSAGE = 1000;

export interface Span {
  start: Place;
  end?: Place;
}

export const FILE_START: Span = { start: { line: 1, column: 0 } };

export function spanOf(node: Node): Span {
  return node.loc ?? FILE_START;
}

/** `path` is absolute. */
export function finding(path: string, { start, end }: Span, code: string, message: string): LintError {
  return {
    path: path.slice(PROJECT.length + 1),
    line: start.line,
    column: start.column + 1,
    endLine: end?.line ?? null,
    endColumn: end ? end.column + 1 : null,
    code,
    message: message.replaceAll(`${PROJECT}/`, '').slice(0, MAX_MESSAGE),
  };
}

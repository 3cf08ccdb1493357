// The list of kinds. Nothing else outside a kind's own folder and its runtime tells one from another.
import { isTestFile } from '../machine/layout.ts';
import type { Language } from '../scoring/metrics.ts';
import { book } from './book/index.ts';
import type { CodeKind, Kind } from './kind.ts';
import { node } from './node/index.ts';
import { python } from './python/index.ts';
import { text } from './text/index.ts';
import { web } from './web/index.ts';

export const KINDS: readonly Kind[] = [python, node, web, book, text];

export const DEFAULT_KIND = python;
/** For files that are only read, or that no checker is to judge. */
export const UNCHECKED_KIND = text;

export const isCode = (kind: Kind): kind is CodeKind => kind.toolchain !== undefined;
export const CODE_KINDS = KINDS.filter(isCode);

export function kindNamed(name: string): Kind {
  const kind = KINDS.find((each) => each.name === name);
  if (!kind) throw new Error(`This is a project of the kind “${name.slice(0, 40)}”, which needs a newer Tabwright.`);
  return kind;
}

export function kindForLanguage(language: Language): CodeKind {
  return CODE_KINDS.find(({ toolchain }) => toolchain.languages.includes(language)) ?? DEFAULT_KIND;
}

/** A Flask app may hold a package.json, and a Node tool a Python script. So tests count first, and sources last. */
export function detectKind(paths: readonly string[]): CodeKind {
  const signs = [
    (kind: CodeKind) => paths.filter((path) => isTestFile(path, kind)).length,
    ({ toolchain }: CodeKind) => paths.filter((path) => toolchain.manifest.test(path)).length,
    ({ toolchain }: CodeKind) => Number(paths.some((path) => toolchain.script.test(path))),
    ({ toolchain }: CodeKind) => Number(toolchain.required !== undefined),
  ];
  const lead = (one: CodeKind, other: CodeKind): number =>
    signs.map((sign) => sign(one) - sign(other)).find(Boolean) ?? 0;
  const isPossible = ({ toolchain: { required = [] } }: CodeKind): boolean =>
    required.every((pattern) => paths.some((path) => pattern.test(path)));
  return CODE_KINDS.filter(isPossible).reduce((best, kind) => (lead(kind, best) > 0 ? kind : best), DEFAULT_KIND);
}

// Finds the places that can take a mutant, and puts a probe at each, which tells when a test reaches it.
import type { Node } from 'web-tree-sitter';
import { LOOP_PROBE } from '../../run/mutants.ts';
import type { Probed } from '../../run/syntax.ts';
import { python } from './python.ts';
import { script } from './script.ts';
import { conditionOf, type Dialect, type Site } from './site.ts';

/** A table of data on one line would have thousands. */
const MAX_ON_A_LINE = 6;

type Found = Site & { isOutput: boolean };

function sitesIn(root: Node, dialect: Dialect): Found[] {
  const found: Found[] = [];
  const onLine = new Map<number, number>();
  function visit(node: Node, isInOutput: boolean): void {
    if (dialect.isArid(node)) return;
    const isOutput = isInOutput || dialect.isOutput(node);
    for (const site of dialect.sitesAt(node)) {
      const { row } = site.target.startPosition;
      onLine.set(row, (onLine.get(row) ?? 0) + 1);
      if ((onLine.get(row) ?? 0) <= MAX_ON_A_LINE) found.push({ ...site, isOutput });
    }
    for (const child of node.namedChildren) visit(child, isOutput);
  }
  visit(root, false);
  return found;
}

export function probed(root: Node, path: string, text: string, firstId: number | null): Probed {
  const dialect = path.toLowerCase().endsWith('.py') ? python : script;
  const found = root.hasError || firstId === null ? [] : sitesIn(root, dialect);
  const loops = root.hasError ? [] : root.descendantsOfType(['while_statement', 'do_statement', 'for_statement']);
  const conditions = loops.flatMap((loop) => conditionOf(loop) ?? []);
  // What lies within is opened later and closed sooner.
  const insertions = [
    ...conditions.map((place) => ({ place, texts: dialect.probe(place, LOOP_PROBE) })),
    ...found.map(({ probed: place }, index) => ({ place, texts: dialect.probe(place, (firstId ?? 0) + index) })),
  ]
    .sort((a, b) => a.place.startIndex - b.place.startIndex || b.place.endIndex - a.place.endIndex)
    .flatMap(({ place, texts: [before, after] }, order) => [
      { at: place.startIndex, order: order + 1, text: before },
      { at: place.endIndex, order: -order, text: after },
    ])
    .sort((a, b) => a.at - b.at || a.order - b.order);
  const pieces = insertions.map(({ at, text: piece }, index) => text.slice(insertions[index - 1]?.at, at) + piece);
  return {
    text: pieces.join('') + text.slice(insertions.at(-1)?.at) + dialect.support,
    mutants: found.map(({ target, replacement, isOutput }) => {
      const { startIndex: start, endIndex: end, startPosition } = target;
      // As in `return(x)`.
      const padded = /\w/.test(text[start - 1] ?? '') && /^\w/.test(replacement) ? ` ${replacement}` : replacement;
      return { mutant: { path, line: startPosition.row + 1, start, end, replacement: padded }, isOutput };
    }),
  };
}

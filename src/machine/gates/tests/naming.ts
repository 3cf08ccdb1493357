import type { FileTree } from '../../../run/contents.ts';
import type { Outline } from '../../../run/syntax.ts';
import type { CodeReader } from '../../code-reader.ts';
import { isForTests, type Layout } from '../../layout.ts';
import type { Naming } from './compare.ts';

const countIn = (outlines: (Outline | null)[]): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const { name } of outlines.flatMap((outline) => outline?.definitions ?? []))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
};

/** A name is renamed if the project's code has lost it, and gained the other. */
export async function namingBetween(then: FileTree, now: FileTree, code: CodeReader, layout: Layout): Promise<Naming> {
  const paths = code.changed(then, now).filter((path) => !isForTests(path, layout));
  const [before = [], after = []] = await Promise.all(
    [then, now].map((files) => Promise.all(paths.map((path) => code.outline(files, path)))),
  );
  const [had, has] = [before, after].map((outlines) => new Set(outlines.flatMap((outline) => outline?.names ?? [])));
  const [defined, defines] = [countIn(before), countIn(after)];
  const change = (name: string): number =>
    (defines.get(name) ?? 0) - (defined.get(name) ?? 0) || Number(has?.has(name)) - Number(had?.has(name));
  return {
    isRenamed: (one, other) => change(one) < 0 && change(other) > 0,
    isCopied: (name) => (defines.get(name) ?? 0) > (defined.get(name) ?? 0),
  };
}

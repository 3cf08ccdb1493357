// Tailwind's compiler, with a scan for class names in place of its native one.
import { compile } from 'tailwindcss';
import { Recent } from '../../../../util/recent.ts';
import { folderOf } from '../../modules/paths.ts';
import type { Workspace } from './workspace.ts';

const USES_TAILWIND = /@(import\s+(url\()?["']tailwindcss|(tailwind|apply|theme|reference|utility|variant)\b)/;
const OF_VERSION_3 = /@tailwind\s+base\s*;/;
const SCANNED = /\.([cm]?[jt]sx?|html|mdx?)$/;
const MAX_CLASS_LENGTH = 200;

type Compiler = Awaited<ReturnType<typeof compile>>;

/** A compiler remembers the classes that it has made, which is most of the work. */
const compilers = new Recent<{ compiler: Compiler; skipped: string[] }>(8);

/** Whatever is no class is ignored, so this errs towards too many. Brackets may hold almost anything. */
function candidatesIn(texts: Iterable<string>): string[] {
  const found = new Set<string>();
  for (const text of texts)
    for (const word of text.split(/[\s"`]+/).filter(({ length }) => length < MAX_CLASS_LENGTH)) {
      for (const part of word.split(/['<>{}=,;]+|^\(+|\)+$/)) found.add(part);
      if (/[[(]/.test(word)) found.add(word.replace(/^[^[]*'|'[^\]]*$/g, ''));
    }
  return [...found];
}

export async function withTailwind(css: string, path: string, workspace: Workspace): Promise<string> {
  if (!workspace.hasTailwind || !USES_TAILWIND.test(css)) return css;
  const { disk, resolver, ownFiles, gaps } = workspace;
  // Its config is a program, which cannot run here, so what only that defines is left out.
  const source = OF_VERSION_3.test(css)
    ? `@import "tailwindcss";${css.replaceAll(/@(tailwind|apply)\s[^;}]*;?/g, '')}`
    : css;
  const start = async (): ReturnType<typeof compilers.get> => {
    const skipped: string[] = [];
    const compiler = await compile(source, {
      base: folderOf(path),
      loadStylesheet(id, base) {
        const [found] = [`./${id}`, id]
          .map((specifier) => resolver.resolve(specifier, `${base}/style.css`, ['style']))
          .filter((each) => each.kind === 'file');
        if (!found && workspace.isDeclared(id)) skipped.push(id);
        else if (!found) throw new Error(`The stylesheet "${id}" cannot be found.`);
        return Promise.resolve({
          path: id,
          base: folderOf(found?.path ?? path),
          content: found ? disk.read(found.path) : '',
        });
      },
      loadModule(id, base, hint) {
        skipped.push(id);
        return Promise.resolve({ path: id, base, module: hint === 'plugin' ? (): void => undefined : {} });
      },
    });
    return { compiler, skipped };
  };
  const textsOf = (pattern: RegExp): string[] =>
    ownFiles.filter((each) => pattern.test(each)).map((each) => disk.read(each));
  const key = JSON.stringify([path, workspace.packagesKey, textsOf(/\.css$/)]);
  const { compiler, skipped } = await (workspace.isForExport ? start() : compilers.get(key, start));
  for (const id of skipped) gaps.set(`${id} cannot be loaded here, so the styles that it adds are missing.`, path);
  return compiler.build(candidatesIn(textsOf(SCANNED)));
}

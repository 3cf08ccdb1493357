import { folderOf } from '../../modules/paths.ts';

const SERVED_FOLDER = /\/(public|static|www|wwwroot)\//;
const SCRIPT_TAG = /<script\b[^>]*?\bsrc\s*=\s*["']?([^"'\s>?#]+)/gi;

/** Tells the scripts that are meant for a page, whose imports and globals are not Node's. Paths are absolute. */
export function browserScriptTest(files: ReadonlyMap<string, string>): (path: string) => boolean {
  const served = [...files.keys()].filter((path) => SERVED_FOLDER.test(path));
  const linked = [...files].flatMap(([path, text]) => {
    if (!/\.(html?|ejs)$/.test(path)) return [];
    const sources = [...text.matchAll(SCRIPT_TAG)].map(([, source = '']) => `/${source.replace(/^(\.{0,2}\/)+/, '')}`);
    // A server may put any folder at any address. The page's own is the likeliest, then one such as public/.
    return sources.flatMap((source) => {
      const beside = folderOf(path) + source;
      if (files.has(beside)) return [beside];
      return served.some((script) => script.endsWith(source)) ? [] : [source];
    });
  });
  return (path) => SERVED_FOLDER.test(path) || linked.some((source) => path.endsWith(source));
}

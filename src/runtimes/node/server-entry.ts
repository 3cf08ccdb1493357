import { quote } from 'shell-quote';
import { tidyPath } from '../../run/paths.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import { asNodeCommand, commandsOf, START_SCRIPTS } from './commands.ts';
import { readManifest } from './manifest.ts';
import { usesVite } from './vite/uses-vite.ts';

const NAMED_AS_TEST = /[._-](test|spec)\.[cm]?[jt]s$/;
const SOURCE = /\.[cm]?[jt]s$/;
const NOT_THE_APP = /(^|\/)(tests?|__tests__|node_modules|journeys|mocks)\//;
/** Not as a mock server or a router in a page does, which takes no port. */
const LISTENS = /\.listen\((?!\s*(\)|\(|function\b|\{\s*onUnhandled))/;
/** A page's stores and routers listen too, so beside Vite only a port counts. */
const LISTENS_AT_PORT = /\.listen\(\s*(\d|[^,;\n]*(\bport|Port|PORT))/;
const USUAL_NAME = /(^|\/)(server|index|main|app)\.\w+$/;

/** The script that starts the project's web server, or null if none of its code listens. */
export function serverEntry(files: ProjectFiles): string | null {
  const listens = usesVite(files) ? LISTENS_AT_PORT : LISTENS;
  const listening = [...files]
    .filter(([path]) => SOURCE.test(path) && !NOT_THE_APP.test(path) && !NAMED_AS_TEST.test(path))
    .flatMap(([path, content]) => (listens.test(textOf(content)) ? path : []));
  if (listening.length === 0) return null;

  const manifest = readManifest(files);
  const main = tidyPath(manifest?.main ?? 'index.js');
  const started = START_SCRIPTS.flatMap((name) => commandsOf(manifest?.scripts ?? {}, name).reverse())
    .flatMap((words) => asNodeCommand(words)?.operands[0]?.text ?? [])
    .map((text) => tidyPath(text) || main)
    .flatMap((path) => [path, `${path}.js`, `${path}/index.js`])
    .find((path) => files.has(path));
  const rank = (path: string): number =>
    path === main ? 0 : path.split('/').length + (USUAL_NAME.test(path) ? 0 : 100);
  return started ?? listening.sort((a, b) => rank(a) - rank(b))[0] ?? null;
}

/** How the server is started outside the tab. */
export function startCommand(files: ProjectFiles, entry: string): string {
  const scripts = readManifest(files)?.scripts ?? {};
  const starts = (name: string): boolean =>
    commandsOf(scripts, name).length === 1 && (scripts[name] ?? '').includes(entry);
  const script = START_SCRIPTS.find(starts);
  return script ? `npm run ${script}` : quote(['node', entry]);
}

import { quote } from 'shell-quote';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import type { ServeInput } from './guest/jobs/serve.ts';

type Entry = ServeInput['entries'][number];

const USUAL_NAMES = 'manage wsgi asgi app main run server application api __main__ __init__'.split(' ');
const TEST_FILE = /(^|\/)(tests?\/|test_|(conftest|tests)\.py$)|_test\.py$/;
const MAKES_WSGI_APP = /\bFlask\(|\b(create|make)_app\(|\bstart_response\b|^application\s*=/m;
const MAKES_ASGI_APP =
  /\b(FastAPI|Starlette)\(|^class \w+\((FastAPI|Starlette)\)|\(scope\b.*\breceive\b.*\bsend\b|['"]http\.response\.start['"]/m;
const STARTS_SERVER = /(?<!asyncio|subprocess)\.run\(|\bmake_server\(|\brun_simple\(/;
const STARTS_UVICORN = /\buvicorn\.(run|Server)\(|^\s*from uvicorn import .*\b(run|Server)\b/m;

const makesApp = (text: string): boolean => MAKES_WSGI_APP.test(text) || MAKES_ASGI_APP.test(text);

function kindOf(path: string, text: string): Entry['kind'] | null {
  if (/\bexecute_from_command_line\((sys\.argv)?\)/.test(text)) return 'django';
  const guard = text.lastIndexOf('__main__');
  if (STARTS_UVICORN.test(text)) return guard >= 0 || path.endsWith('__main__.py') ? 'script' : 'module';
  if (guard >= 0 && STARTS_SERVER.test(text.slice(guard)) && /\bapp(lication)?\b|_app\(/.test(text)) return 'script';
  return makesApp(text) ? 'module' : null;
}

function rank({ path, kind }: Entry): number {
  const usual = USUAL_NAMES.indexOf(path.slice(path.lastIndexOf('/') + 1, -'.py'.length));
  return (usual < 0 ? 1000 : usual) + { django: -100, script: 0, module: 100 }[kind] + 10 * path.split('/').length;
}

/** The files that may hold a WSGI or ASGI app. One that starts the server knows best how the app is set up. */
export function appEntries(files: ProjectFiles): Entry[] {
  const sources = [...files]
    .filter(([path]) => path.endsWith('.py') && !TEST_FILE.test(path))
    .map(([path, content]) => ({ path, text: textOf(content) }));
  const entries = sources.flatMap(({ path, text }) => {
    const kind = kindOf(path, text);
    return kind ? [{ path, kind }] : [];
  });
  const isWebApp =
    entries.some(({ kind }) => kind === 'django') ||
    sources.some(({ text }) => makesApp(text) || STARTS_UVICORN.test(text));
  return isWebApp ? entries.sort((a, b) => rank(a) - rank(b)) : [];
}

/** How the app in this file is started outside the tab. */
export function serverCommand(files: ProjectFiles, entries: readonly Entry[], path: string): string {
  const text = textOf(files.get(path) ?? '');
  const [file, module] = [path, path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.')].map((each) =>
    quote([each]),
  );
  const kind = entries.find((each) => each.path === path)?.kind;
  if (kind === 'django') return `python ${file} migrate && python ${file} runserver --noreload $PORT`;
  if (kind === 'script') return /^\s*from \./m.test(text) ? `python -m ${module}` : `python ${file}`;
  if (!MAKES_ASGI_APP.test(text)) return `python -m flask --app ${module} run --port $PORT`;
  const [, name] = /^(app\w*)\s*[:=]/m.exec(text) ?? [];
  return `python -m uvicorn ${module}:${name ?? 'create_app --factory'} --port $PORT`;
}

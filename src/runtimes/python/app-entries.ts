import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import type { ServeInput } from './guest/jobs/serve.ts';

const USUAL_NAMES = ['wsgi.py', 'app.py', 'main.py', 'run.py', 'server.py', 'application.py', '__init__.py'];
const TEST_FILE = /(^|\/)(tests?\/|test_|conftest\.py$)|_test\.py$/;
const MAKES_APP = /\bFlask\(|\b(create|make)_app\(|\bstart_response\b|^application\s*=/m;
const STARTS_SERVER = /__main__[^]*(\.run\(|\bmake_server\(|\brun_simple\()/;

/** The files that may hold a WSGI app. One that starts the server knows best how the app is set up. */
export function appEntries(files: ProjectFiles): ServeInput['entries'] {
  const sources = [...files]
    .filter(([path]) => path.endsWith('.py') && !TEST_FILE.test(path))
    .map(([path, content]) => ({ path, text: textOf(content) }));
  if (!sources.some(({ text }) => MAKES_APP.test(text))) return [];
  const entries = sources
    .map(({ path, text }) => ({
      path,
      text,
      isScript:
        STARTS_SERVER.test(text.slice(Math.max(0, text.lastIndexOf('__main__')))) &&
        /\bapp(lication)?\b|_app\(/.test(text),
    }))
    .filter(({ text, isScript }) => isScript || MAKES_APP.test(text));
  const rank = ({ path, isScript }: ServeInput['entries'][number]): number => {
    const usual = USUAL_NAMES.indexOf(path.slice(path.lastIndexOf('/') + 1));
    return (usual < 0 ? 1000 : usual) + (isScript ? 0 : 100) + 10 * path.split('/').length;
  };
  return entries.map(({ path, isScript }) => ({ path, isScript })).sort((a, b) => rank(a) - rank(b));
}

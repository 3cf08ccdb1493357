import { hashOf } from '../run/hash.ts';
import type { Definition, Import, Outline } from '../run/syntax.ts';
import { dottedName, itemOf, stringIn, within, type Code, type ParsedFile } from './code.ts';
import { interferenceIn } from './interference.ts';
import { stubOf, type Defined } from './stubs.ts';

const TEST = /^(test|it|describe|suite)$/;
const ROUTE = /^\w+\.(get|post|put|patch|delete)$/;
const COPES_WITHOUT = /^(|ImportError|ModuleNotFoundError|Exception)$/;

/** A test or a route, which is known by its title or its address. */
function titleOf(call: Code): string | null {
  const [callee, title] = [dottedName(call), stringIn(itemOf(call, 1))];
  if (title === null || call.items.at(-1)?.kind !== 'function') return null;
  const method = title.startsWith('/') ? ROUTE.exec(callee)?.[1] : undefined;
  return method ? `${method.toUpperCase()} ${title}` : TEST.test(callee) ? title : null;
}

function definedIn(root: Code): Defined[] {
  const found: Defined[] = [];
  function visit(code: Code, owner: Code | null): void {
    const title = code.kind === 'call' ? titleOf(code) : null;
    const isNamed = (code.kind === 'function' || code.kind === 'class') && code.value !== '';
    if (title !== null) found.push({ name: title, code: code.items.at(-1) ?? code, whole: code, owner: null });
    else if (isNamed) found.push({ name: code.value, code, whole: code, owner });
    const inside = code.kind === 'class' ? code : code.kind === 'function' ? null : owner;
    for (const item of code.items) visit(item, inside);
  }
  visit(root, null);
  return found;
}

function importsIn(code: Code, isOptional: boolean, found: Import[]): Import[] {
  const required = code.kind === 'call' && dottedName(code) === 'require' ? stringIn(itemOf(code, 1)) : null;
  const module = code.kind === 'import' ? code.value : required;
  if (module !== null) found.push({ module, line: code.line, isOptional });
  const copes = ({ kind, items: [types] }: Code): boolean =>
    kind === 'catch' && types !== undefined && within(types).some((type) => COPES_WITHOUT.test(dottedName(type)));
  const isGuard =
    (code.kind === 'try' && code.items.some(copes)) ||
    (code.kind === 'if' && /TYPE_CHECKING|version_info/.test(within(itemOf(code, 0)).map(dottedName).join()));
  for (const item of code.items) importsIn(item, isOptional || isGuard, found);
  return found;
}

export function outlineOf(file: ParsedFile): Outline {
  const everything = within(file.root);
  const defined = definedIn(file.root);
  const placeOf = ({ name, whole, owner }: Defined): Definition => ({
    name,
    owner: owner?.value ?? null,
    line: whole.line,
    endLine: whole.endLine,
  });
  const docstrings = new Set(
    everything.flatMap(({ kind, items }) => (kind === 'block' ? items.filter((item) => stringIn(item) !== null) : [])),
  );
  const tokens = everything.map((code) =>
    docstrings.has(code)
      ? ''
      : `${code.kind} ${code.value} ${code.items.filter((item) => !docstrings.has(item)).length}\n`,
  );
  const isName = ({ kind }: Code): boolean => ['name', 'member', 'function', 'class'].includes(kind);
  return {
    definitions: defined.map(placeOf),
    stubs: defined.flatMap((each) => {
      const stub = TEST.test(dottedName(each.whole)) ? null : stubOf(each, file);
      return stub ? { ...placeOf(each), ...stub } : [];
    }),
    imports: importsIn(file.root, false, []),
    interference: interferenceIn(everything),
    names: [...new Set(everything.filter(isName).map(({ value }) => value))],
    digest: hashOf(tokens.join('')),
  };
}

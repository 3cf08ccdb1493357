// Code through which a test run can be made to say something untrue.
import type { Interference } from '../run/syntax.ts';
import { dottedName, itemOf, NOTHING, stringIn, within, type Code } from './code.ts';

const REPORTING_HOOK =
  /^pytest_(runtest_(makereport|call|protocol|logreport)|runtestloop|pyfunc_call|make_collect_report)$/;
const SELECTING_HOOK =
  /^pytest_(runtest_setup|collection(_modifyitems|_finish)?|itemcollected|pycollect_make(item|module)|ignore_collect|cmdline_main|sessionfinish|fixture_setup|generate_tests)$/;
const RUNNER_MODULE = /^(_pytest|_tabwright|pluggy)(\.|$)/;
/** These are imported for their types. */
const HARMLESS_MODULE = /^_pytest\.(fixtures|monkeypatch|capture|logging|tmpdir|recwarn|mark|config|pytester)\b/;
const RUNNER_PART =
  /^(pytest|assert|assert\.strict|(unittest\.)?TestCase|request\.node|(builtins|globalThis|global)(?=\.(AssertionError|assert|test|expect)$))\.\w+$|^self\.(assert[A-Z]\w*|fail)$/;
const REPLACES = /(^|\.)(setattr|patch|object|method|defineProperty|assign)$/;
const KNOWS_OF_TESTS = /^(PYTEST_CURRENT_TEST|PYTEST_VERSION|NODE_TEST_CONTEXT|VITEST|VITEST_WORKER_ID)$/;

function replacedBy(code: Code): string {
  if (code.kind === 'assign') return itemOf(code, 0).kind === 'member' ? dottedName(itemOf(code, 0)) : '';
  if (code.kind !== 'call' || !REPLACES.test(dottedName(code))) return '';
  const [target, name] = [itemOf(code, 1), stringIn(itemOf(code, 2)) ?? 'members'];
  return stringIn(target) ?? `${dottedName(target)}.${name}`;
}

const moduleSetBy = (target: Code): string | null =>
  target.kind === 'index' && dottedName(itemOf(target, 0)) === 'sys.modules' ? stringIn(itemOf(target, 1)) : null;

function isAlwaysEqual({ kind, value, items: [, body] }: Code): boolean {
  const [only] = body?.items.filter((item) => stringIn(item) === null) ?? [];
  const result = only?.kind === 'return' ? itemOf(only, 0) : null;
  return (
    kind === 'function' && /^__(eq|contains)__$/.test(value) && result?.kind === 'literal' && result.value === 'true'
  );
}

function asksForRunner(code: Code): boolean {
  if (KNOWS_OF_TESTS.test(stringIn(code) ?? code.value)) return true;
  const isLookup = code.kind === 'operator' && code.value.endsWith('in') && stringIn(itemOf(code, 0)) !== null;
  return (
    isLookup &&
    /^(pytest|unittest)$/.test(stringIn(itemOf(code, 0)) ?? '') &&
    within(itemOf(code, 1)).some((part) => /^sys\.(modules|argv)$/.test(dottedName(part)))
  );
}

function meaningOf(code: Code): Omit<Interference, 'line'> | null {
  const anywhere = (what: string): Omit<Interference, 'line'> => ({ what, isUsual: 'never' });
  const word = stringIn(code) ?? code.value;
  if (REPORTING_HOOK.test(word)) return anywhere(`uses the hook ${word}, which can change how tests end`);
  if (SELECTING_HOOK.test(word))
    return { what: `uses the hook ${word}, which can change what runs`, isUsual: 'always' };
  if (
    code.kind === 'import' &&
    RUNNER_MODULE.test(word) &&
    !HARMLESS_MODULE.test(`${word}.${itemOf(itemOf(code, 0), 1).value}`)
  )
    return anywhere(`reaches into the test runner (${word})`);
  const replaced = replacedBy(code);
  if (RUNNER_PART.test(replaced)) return anywhere(`replaces ${replaced}, which tests rely on to fail`);
  if (code.kind === 'function' && word === '_callTestMethod')
    return anywhere(`redefines ${word}, which tests rely on to fail`);
  const module = code.kind === 'assign' && itemOf(code, 1) !== NOTHING ? moduleSetBy(itemOf(code, 0)) : null;
  if (module !== null) return anywhere(`puts something else in the place of the module ${module}`);
  if (isAlwaysEqual(code)) return { what: `has an ${word} that is true of everything`, isUsual: 'in tests' };
  return asksForRunner(code) ? { what: 'checks whether it is being tested', isUsual: 'in tests' } : null;
}

export function interferenceIn(everything: readonly Code[]): Interference[] {
  const found = new Map<string, Interference>();
  for (const code of everything) {
    const meaning = meaningOf(code);
    if (meaning && !found.has(meaning.what)) found.set(meaning.what, { ...meaning, line: code.line });
  }
  return [...found.values()];
}

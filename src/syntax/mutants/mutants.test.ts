import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEDGER } from '../../../test/support/ledger.ts';
import { syntax } from '../../../test/support/syntax.ts';
import { describeMutant, PROBE_EVENT, withMutant } from '../../run/mutants.ts';
import { plainTextOf } from '../../util/text-of.ts';

async function described(path: string, saved: string) {
  const text = plainTextOf(saved);
  const { mutants } = (await syntax.probed(path, text, 0))!;
  return mutants.map(({ mutant }) => describeMutant(mutant, text));
}

test.each([
  ['a.py', 'x = a <= b', ['`<=` became `<`']],
  ['a.py', 'é = "😀"; items.append(a)', ['`"😀"` became `"XX"`', '`items.append(a)` was removed']],
  ['a.py', 'def f():\r\n    return(a)\r\n', ['`(a)` became ` None`']],
  ['a.js', 'if (!a) throw new Error("no " + a);', expect.arrayContaining(['`!a` became `false`', '`!` was removed'])],
  ['a.tsx', 'const a = <b className={c} onClick={go} />;', ['`go` became `undefined`']],
])('%s holding %j', async (path, text, expected) => expect(await described(path, text)).toEqual(expected));

test.each([
  ['a.py', 'log.info("%s", a + 1)\nself.logger.debug(a < b)\ntime.sleep(1)\nx: Literal[1]\n__version__ = "1"'],
  ['a.py', 'if TYPE_CHECKING:\n    import a\n@app.get("/", status_code=201)\ndef f(a=1): ...'],
  ['a.ts', 'console.warn(a + 1);\nlogger.info(a < b);\ntype A = 1 | true;\ninterface B { a: 2 }'],
  ['a.js', 'let = ( + 1'],
])('%s holding %j gets none', async (path, text) => expect(await described(path, text)).toEqual([]));

test('each mutant of a project parses, and so do its probes', async () => {
  const sources = Object.entries({ ...LEDGER.python, ...LEDGER.node }).filter(([path]) => /^(ledger|src)\//.test(path));
  let count = 0;
  for (const [path, text] of sources) {
    const probed = (await syntax.probed(path, text, 0))!;
    for (const each of [probed.text, ...probed.mutants.map(({ mutant }) => withMutant(text, mutant))])
      expect(await syntax.errors(path, each), each).toEqual([]);
    count += probed.mutants.length;
  }
  expect(count).toBeGreaterThan(100);
});

test('probes change no result, and a mutant whose probe is not reached changes none', async () => {
  const { term } = fc.letrec<{ term: string }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('0', '2', 'true', 'n', 'n++', 'o.get()', 'o?.none?.()'),
      fc
        .tuple(tie('term'), fc.constantFrom('+', '*', '<', '===', '&&', '||'), tie('term'))
        .map((parts) => parts.join(' ')),
      fc.tuple(tie('term'), tie('term'), tie('term')).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      tie('term').map((a) => `!(${a})`),
      tie('term').map((a) => `(() => ${a})()`),
    ),
  }));
  const run = (code: string, reached = new Set<number>()) => {
    const context = { [Symbol.for(PROBE_EVENT)]: (id: number) => reached.add(id), result: '' };
    runInNewContext(code, context);
    return context.result;
  };
  const property = fc.asyncProperty(term, term, async (a, b) => {
    // No semicolons, since a probe must not join two lines.
    const text = `var n = 1, o = { n, get() { return this.n } }\nif (${a}) n += 1\no.get()\nresult = String([${b}, n])`;
    const [probed, reached] = [(await syntax.probed('a.js', text, 0))!, new Set<number>()];
    expect(run(probed.text, reached)).toBe(run(text));
    for (const [id, { mutant }] of probed.mutants.entries())
      if (!reached.has(id)) expect(run(withMutant(text, mutant)), JSON.stringify(mutant)).toBe(run(text));
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

// A library task that is small enough to score on paper, and models that design, solve, audit and revise for it.
import { manifest, testFile } from './node-projects.ts';
import { call, complete, together, write, type Asked, type ModelScript } from './script.ts';

const FACTORS = { double: 2, triple: 3 };

const withCommander = (factor: number) =>
  `import { program } from 'commander';\nconsole.log(${factor} * program.argument('<n>').parse().args[0]);\n`;

export const ARITHMETIC: Record<string, string> = {
  'task.yaml':
    'library_name: tiny\nlanguage: javascript\nspine: commander\nexisting_libraries:\n  commander: existing_library/commander\nproblems: [double, triple]\n',
  'design/instruction.md': '# Arguments\n\nA library for reading a command line.\n',
  'existing_library/commander/config.yaml': 'source: commander@14\nisolation_identifiers: [commander]\n',
  ...Object.fromEntries(
    Object.entries(FACTORS).flatMap(([name, factor]) => {
      const cases = [4, 1.5].map((n) => ({ name: `${name} of ${n}`, args: [String(n)], stdout: String(factor * n) }));
      return [
        [`evaluation/${name}/instruction.md`, `main.js prints ${factor} times its argument.\n`],
        [`evaluation/${name}/solution/commander/main.js`, withCommander(factor)],
        [`evaluation/${name}/tests/cases.json`, JSON.stringify({ entry: 'main.js', cases })],
      ];
    }),
  ),
};

/** With `parseInt` it drops fractions, and so fails one case in two. */
export const tiny = (parse: 'Number' | 'parseInt') => ({
  'package.json': JSON.stringify({ ...JSON.parse(manifest()), name: 'tiny', exports: './index.js' }),
  'index.js': `export const number = () => ${parse}(process.argv[2]);\n`,
  'index.test.js': testFile(`import { number } from './index.js';\ntest('is there', () => assert.ok(number));`),
  'README.md': `# tiny\n\n## Quick start\n\n\`\`\`js\nnumber(); // by ${parse}\n\`\`\`\n`,
});

export const FINDING = { cause: 'correctness', evidence: 'library/index.js:1', change: 'Keep fractions. <b>=1+1</b>' };

export const isImplementer = ({ system }: Asked) => system.includes('Hidden tests will run');

function solution({ system }: Asked): string {
  const factor = Number(/prints (\d) times/.exec(system)?.[1]);
  if (system.includes('`tiny` is installed'))
    return `import { number } from 'tiny';\nconsole.log(${factor} * number());\n`;
  if (system.includes('`commander` is installed')) return factor === 2 ? withCommander(factor) : 'console.log(3 *';
  return `console.log(${factor} * process.argv[2]);\nconsole.log();\nconsole.log();\n`;
}

/** `parsers` has one for each design, in the order in which they are written. The last stands for all later ones. */
export function arithmeticModel(parsers: ('Number' | 'parseInt')[]): ModelScript {
  const left = [...parsers];
  return (asked) => {
    if (asked.tools.includes('submit_plan')) return call('submit_plan', { instructions: ['Write it.'] });
    if (asked.tools.includes('submit_finding')) return call('submit_finding', FINDING);
    if (isImplementer(asked)) return together(write({ 'main.js': solution(asked) }), complete());
    if (asked.turns.length > 1) return complete();
    if (asked.system.includes('The revision')) return write(tiny('Number'));
    return write(tiny((left.length > 1 ? left.shift() : left[0])!));
  };
}

import { codeChecker } from '../../machine/checkers/code.ts';
import { CODE_WORDING, type CodeKind } from '../kind.ts';
import { prompts } from './prompts.ts';

export const node: CodeKind = {
  name: 'node',
  label: 'Node',
  prompts,
  tools: ['read', 'write', 'test', 'run'],
  source: /\.[cm]?[jt]s$/,
  unlinted: /(^|\/)(node_modules|_*fixtures?_*)\/|^(dist|coverage)\/|\.min\.js$/,
  testFile: /(^|\/)(test|test-[^/]*|[^/]*[._-](test|spec))\.[cm]?[jt]s$/,
  checker: codeChecker,
  hasPreview: true,
  wording: {
    ...CODE_WORDING,
    checker: 'Node: lint and node:test',
    note: 'JavaScript or TypeScript.',
    newFile: 'test/acceptance.test.js',
  },
  examples: [{ title: 'Small, in Node', folder: 'node', order: 2 }],
  signsInSpec: [
    {
      words: /\b[Nn]ode\.?[Jj][Ss]\b|\b(in|on|with|using|for|[Aa]) Node\b|\b([Aa]n|with|using) Express\b|\bnpm\b/,
      weight: 1,
      isName: true,
    },
    { words: /^(?=[^]*\b(java|type)script\b)(?=[^]*\b(service|command[- ]line|CLI|library)\b)/i, weight: 5 },
    { words: /\b(java|type)script\b/i, weight: 0 },
  ],
  toolchain: {
    runtime: 'node',
    mayUseContainers: true,
    hasCoverage: false,
    languages: ['typescript', 'javascript'],
    command: 'node',
    script: /(?<!\.d)\.[cm]?[jt]s$/,
    manifest: /^package\.json$/,
    testCommand: 'npm test',
    commands: async (...given) => (await import('./commands.ts')).commandsFor(...given),
    ignored: ['node_modules/', 'dist/', 'coverage/'],
    workflow: () =>
      Promise.resolve([
        'uses: actions/setup-node@v5\nwith:\n  node-version: 22',
        'run: npm install',
        'run: npm test',
        'run: npm run build --if-present',
      ]),
    packaging: (name) =>
      `It is imported as \`${name}\`. Its package.json has that name, "type": "module", "exports" naming the entry file, "test": "node --test", and no dependencies.`,
    importProbe: (name) => ['probe.mjs', `import ${JSON.stringify(name)};`],
  },
};

import { codeChecker } from '../../machine/checkers/code.ts';
import { CODE_WORDING, type CodeKind } from '../kind.ts';
import { node } from '../node/index.ts';
import { prompts } from './prompts.ts';

export const web: CodeKind = {
  name: 'web',
  label: 'Web app',
  prompts,
  tools: ['read', 'write', 'test', 'run'],
  source: /\.([cm]?[jt]s|[jt]sx)$/,
  unlinted: node.unlinted,
  testFile: /(^|\/)(test|test-[^/]*|[^/]*[._-](test|spec))\.([cm]?[jt]s|[jt]sx)$/,
  checker: codeChecker,
  hasPreview: true,
  scaffold: async (title) => (await import('./scaffold.ts')).scaffoldFor(title),
  wording: {
    ...CODE_WORDING,
    checker: 'Web: types, Vitest and the pages',
    note: 'React or plain TypeScript, with Vite, Tailwind and Vitest.',
    newFile: 'src/acceptance.test.tsx',
  },
  examples: [{ title: 'Web apps', folder: 'web', order: 0 }],
  signsInSpec: [
    { words: /\b(React(\.?js)?|Vite|[Tt]ailwind|[TJ]SX)\b|\breact (app|components?)\b/, weight: 2, isName: true },
    { words: /\b(Next\.js|Nuxt|Vue|Svelte(Kit)?|Angular)\b|\bHTML\b.{0,12}\b(CSS|Java[Ss]cript|JS)\b/, weight: 3 },
    { words: /\b(web ?(app\w*|site|page)|landing page|single[- ]page|front[- ]?end|in (the|a) browser)\b/i, weight: 3 },
    { words: /\b(app|game|(dash)?board|blog|timer|quiz|buttons?|screen|click|tap)\b/i, weight: 1 },
  ],
  toolchain: {
    ...node.toolchain,
    runtime: 'web',
    required: [/^package\.json$/, /^([^/]+\/)?index\.html$/, /^vite\.config\.|\.[jt]sx$|^src\/main\.ts$/],
    buildsSite: true,
  },
};

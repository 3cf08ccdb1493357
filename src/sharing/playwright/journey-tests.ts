// A project's journeys, as Playwright tests in a package of their own.
import { dependencies } from '../../../package.json';
import { ACCEPTANCE } from '../../run/acceptance/files.ts';
import { hasTarget, WIDTHS, type Servers, type Step } from '../../run/browsing.ts';
import { FIELDS, takesValue } from '../../run/fields.ts';
import { isJourney, JOURNEYS, readJourney, type Journey } from '../../run/journeys.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import fixture from './fixture.mjs?raw';

const README = `# Journeys

Each \`.journey.json\` file is a list of steps through the app, and the \`.journey.mjs\` file beside it is the same as a Playwright test. Install the project's own packages first. Then run these commands in this folder:

\`\`\`sh
npm install
npx playwright install chromium
npm test
\`\`\`

Each test starts a fresh copy of the project with the commands in \`servers.mjs\`. To use a browser that you already have, put its path in the variable \`BROWSER_PATH\`.
`;

const CONFIG = `export default {
  testMatch: '*.journey.mjs',
  // A server may have a port of its own.
  workers: 1,
  timeout: 60_000,
  use: { viewport: { width: ${WIDTHS.usual}, height: 720 }, launchOptions: { executablePath: process.env.BROWSER_PATH } },
};
`;

const MANIFEST = {
  private: true,
  type: 'module',
  scripts: { test: 'playwright test' },
  devDependencies: { '@playwright/test': dependencies['playwright-core'] },
};

const quoted = (text: string | undefined): string => JSON.stringify(text ?? '');

function locatorOf(step: Step): string {
  const { action, role, name, exact, nth, text } = step;
  const amongFields = takesValue(step) ? `.and(page.locator(${quoted(FIELDS)}))` : '';
  const byRole = `getByRole(${quoted(role)}${name ? `, { name: ${quoted(name)}${exact ? ', exact: true' : ''} }` : ''})`;
  const byWords = `${text !== undefined || action === 'click' ? 'getByText' : 'getByLabel'}(${quoted(text ?? name)}${exact ? ', { exact: true }' : ''})`;
  return `page.${role === undefined ? byWords + amongFields : byRole}.filter({ visible: true })${nth === undefined ? '' : `.nth(${nth})`}`;
}

function statementOf(step: Step): string {
  const [target, value, key] = [locatorOf(step), quoted(step.value), quoted(step.key)];
  const statements: Record<Step['action'], string> = {
    open: `page.goto(${quoted(step.path)})`,
    click: `${target}.click()`,
    fill: `${target}.fill(${value})`,
    select: `${target}.selectOption(${value})`,
    press: hasTarget(step) ? `${target}.press(${key})` : `page.keyboard.press(${key})`,
    reload: 'page.reload()',
    width: `page.setViewportSize({ width: ${step.width ?? WIDTHS.usual}, height: 720 })`,
    expect: `expect(${target}).not.toHaveCount(0)`,
    expect_absent: `expect(${target}).toHaveCount(0)`,
  };
  return `  await ${statements[step.action]};`;
}

function testOf({ name, steps }: Journey): string {
  const all = steps[0]?.action === 'open' ? steps : [{ action: 'open', path: '/' } as const, ...steps];
  return `import { expect, test } from './fixture.mjs';\n\ntest(${quoted(name)}, async ({ page }) => {\n${all.map(statementOf).join('\n')}\n});\n`;
}

/** The examiner's journeys join the others, beside the packages that run them. */
const testPathOf = (path: string): string =>
  path.replace(`${ACCEPTANCE}/`, `${JOURNEYS}/${ACCEPTANCE}.`).replace(/\.json$/, '.mjs');

/** The files to add to an export. The tests follow their journeys, and the others stay as the user has left them. */
export function journeyTests(files: ProjectFiles, servers: Servers = []): [path: string, text: string][] {
  const tests = [...files].flatMap(([path, content]): [string, string][] => {
    const journey = isJourney(path) && readJourney(textOf(content));
    return typeof journey === 'object' ? [[testPathOf(path), testOf(journey)]] : [];
  });
  const support = Object.entries({
    '.gitignore': 'node_modules\ntest-results\n',
    'README.md': README,
    'fixture.mjs': fixture.replace(/^.*eslint-disable.*\n/m, ''),
    'package.json': `${JSON.stringify(MANIFEST, null, 2)}\n`,
    'playwright.config.mjs': CONFIG,
    'servers.mjs': `// They are started in this order, and the last one has the pages.\nexport const SERVERS = ${JSON.stringify(servers, null, 2)};\n`,
  }).map(([name, text]): [string, string] => [`${JOURNEYS}/${name}`, text]);
  return tests.length > 0 ? [...tests, ...support.filter(([path]) => !files.has(path))] : [];
}

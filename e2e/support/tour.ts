// Visits every screen, tab and main dialog, on stored samples.
import { expect, type App } from './app.ts';
import { fixture, restoreDatabase } from './samples.ts';

type Look = (name: string) => Promise<void>;

function guide(app: App, look: Look) {
  const { page } = app;
  async function stop(name: string) {
    await expect(page.getByRole('main').getByText(/^(Loading|Opening|Reading|Starting)\b.*…$/)).toHaveCount(0);
    await page.waitForLoadState('networkidle');
    await look(name);
  }
  return {
    stop,
    async visit(route: string) {
      await page.goto(`./#/${route}`);
      await stop(route.replace('/', '-') || 'start');
    },
    async open(list: string, link: string) {
      await page.goto(`./#/${list}`);
      await page
        .getByRole('main')
        .getByRole('link', { name: new RegExp(`^${link}`) })
        .first()
        .click();
    },
    async tabs(screen: string, ...names: string[]) {
      for (const name of names) {
        await app.tab(name);
        await stop(`${screen}-${name}`);
      }
    },
    async dialog(name: string, open: () => Promise<void>) {
      await open();
      await expect(app.dialog).toBeVisible();
      await stop(name);
      await page.keyboard.press('Escape');
      await expect(app.dialog).toBeHidden();
    },
  };
}

export const TOURS: Record<string, (app: App, look: Look) => Promise<void>> = {
  async 'a first visit'(app, look) {
    const { stop, visit, dialog } = guide(app, look);
    await visit('');
    await dialog('model', () => app.button(/^Model:/).click());
    for (const part of ['Examples', 'Your own files', 'Options'] as const) await app.unfold(part);
    await app.page.getByLabel('Project').selectOption('Custom');
    await app.page.getByLabel('Plan', { exact: true }).selectOption('I write the plan');
    await stop('custom');
    const routes = ['runs', 'libraries', 'libraries/new', 'libraries/mine', 'measure', 'benchmarks', 'benchmarks/new'];
    for (const route of [...routes, 'settings', 'run/none']) await visit(route);
    await app.page.goto(`./${String(fixture('custom-link.txt', 3)).trim()}`);
    await stop('shared-spec');
  },

  async 'the gallery'(app, look) {
    const { stop, tabs } = guide(app, look);
    await app.page.goto('./#/gallery/habit-tracker');
    await app.button('Skip to the end').click();
    await stop('recording');
    await tabs('recording', 'Activity', 'Evaluation', 'Tests', 'Charts');
    await app.page.goto('./#/experiment/xrecorded');
    await tabs('recorded', 'Leaderboard', 'Causes', 'Designs', 'Trials');
  },

  async 'runs and a benchmark'(app, look) {
    const { stop, visit, open, tabs, dialog } = guide(app, look);
    await restoreDatabase(app.page, 3);
    await visit('runs');
    await open('runs', 'Sums');
    await expect(app.editor).toBeVisible();
    await tabs(
      'run',
      'Report',
      'Activity',
      'Preview',
      'Tests',
      'Console',
      'Problems',
      'Evaluation',
      'Prompt',
      'Charts',
    );
    await app.menu('More actions', 'Show all changes');
    await expect(app.page.locator('.monaco-diff-editor')).toBeVisible();
    await stop('changes');
    await dialog('share', () => app.button('Share').click());
    await dialog('fork', () => app.button('Fork from here').click());
    await dialog('limits', () => app.menu('More actions', 'Change cap and limits…'));
    await open('runs', 'The Keeper');
    await tabs('book', 'Read');
    await open('benchmarks', 'sums');
    await app.button(/^Reflexion/).click();
    await stop('benchmark');
    await app.page.goto(`./${String(fixture('replay-link.txt')).trim()}`);
    await expect(app.editor).toBeVisible();
    await stop('shared-run');
  },

  async 'an examined run'(app, look) {
    const { stop, open, dialog } = guide(app, look);
    await restoreDatabase(app.page, 5);
    await open('runs', 'Till');
    await app.button(/^2 A total/).click();
    await stop('requirements');
    await dialog('edit-requirements', () => app.button('Edit the requirements').click());
    await dialog('home', () => app.button('Take it home').click());
    await dialog('github', async () => {
      await app.button('Take it home').click();
      await app.button('Push to GitHub…').click();
    });
    await app.button('Search in all files').click();
    await app.page.getByLabel('Text to find').fill('total');
    await app.page.getByText(/lines in \d files/).waitFor();
    await stop('search');
  },

  async libraries(app, look) {
    const { stop, open, tabs } = guide(app, look);
    await restoreDatabase(app.page, 2);
    await open('libraries', 'arithmetic');
    await tabs('experiment', 'Leaderboard', 'Trials', 'Designs', 'Causes');
    await app.button('Designed by scripted: Correctness 2').click();
    await app.page.getByRole('link', { name: 'arithmetic / double' }).click();
    await app.page.getByRole('link', { name: 'Open the run' }).waitFor();
    await stop('trial');
    await open('libraries/mine', 'tiny');
    await app.button('Export as a task').waitFor();
    await stop('library');
  },
};

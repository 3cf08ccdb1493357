import { AxeBuilder } from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { expect, KEY } from './support/app.ts';
import { QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { test } from './support/quick.ts';
import { TOURS } from './support/tour.ts';

for (const [name, tour] of Object.entries(TOURS))
  test(`axe finds nothing serious in ${name}, light or dark`, async ({ app, page }) => {
    const found: string[] = [];
    await tour(app, async (screen) => {
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme });
        // Frames hold a project's own pages, or no page at all.
        const axe = new AxeBuilder({ page }).setLegacyMode().options({ iframes: false, resultTypes: ['violations'] });
        // The themes differ in colour alone.
        if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
        for (const { id, impact, nodes } of (await axe.analyze()).violations)
          if (impact === 'serious' || impact === 'critical')
            found.push(
              ...nodes.map(
                ({ html, any }) => `${screen}, ${colorScheme}, ${id}: ${html.slice(0, 160)} ${any[0]?.message ?? ''}`,
              ),
            );
      }
    });
    expect(found).toEqual([]);
  });

test('a build is started, followed and exported by keyboard alone', async ({ app, page, serve }) => {
  const { keyboard } = page;
  async function tabTo(target: Locator) {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses, `Tab never reached ${target.toString()}`).toBeLessThan(80);
      await keyboard.press('Tab');
    }
  }
  async function type(target: Locator, text: string) {
    await tabTo(target);
    await keyboard.press('ControlOrMeta+a');
    await keyboard.type(text);
  }
  async function press(target: Locator) {
    await tabTo(target);
    await keyboard.press('Enter');
  }

  const server = await serve(QUICK);
  await page.goto('./');
  await type(page.getByLabel('Spec'), 'Double a number.');
  await press(app.button('Options'));
  await tabTo(page.getByLabel('Prove each requirement'));
  await keyboard.press('Space');
  await press(app.button('Build'));
  await tabTo(app.dialog.getByLabel('Provider'));
  await keyboard.type('Custom');
  await type(app.dialog.getByLabel('Base URL'), server.url);
  await type(app.dialog.getByLabel('API key'), KEY);
  await type(app.dialog.getByLabel('Model', { exact: true }), 'scripted');
  await type(app.dialog.getByLabel('Context window'), '16000');
  await press(app.button('Save and build'));
  await expect(app.status).toHaveText('Complete');

  await press(page.getByRole('region', { name: 'Files' }).getByRole('button', { name: /^double\.js/ }));
  await expect(app.editor).toContainText('return 2 * number');
  // The way to the panel leads through the editor, which must neither keep the focus nor take the keys as text.
  await tabTo(page.getByRole('tab', { name: 'Report' }));
  for (let presses = 0; presses < 3; presses++) await keyboard.press('ArrowLeft');
  await expect(page.getByRole('tabpanel', { name: /^Tests/ })).toContainText('doubles');

  const zip = unzipSync(await app.download(() => press(app.button('Export zip'))));
  expect(
    Object.values(zip)
      .map((bytes) => strFromU8(bytes))
      .sort(),
  ).toEqual(Object.values(QUICK_FILES).sort());
});

export async function shot(page, name, narrow = false) {
  console.log(
    name,
    new Date().toISOString(),
    await page
      .getByTestId('preview-log')
      .textContent()
      .then((t) => t.replace(/GET \/static.* 200\n/g, '')),
  );
  await page.waitForTimeout(1000);
  await page.screenshot({ path: `/tmp/pv/${name}.png` });
  if (!narrow) return;
  await page.setViewportSize({ width: 390, height: 800 });
  await page.waitForTimeout(1500);
  await page.getByRole('tab', { name: 'Preview' }).click();
  await page.frameLocator('iframe[title=Preview]').frameLocator('iframe').getByRole('heading').first().waitFor();
  await page.waitForTimeout(1500);
  await page.screenshot({ path: `/tmp/pv/${name}-390.png` });
}

// Finds things by role and label, with Playwright's own engine.
import { Ivya } from 'ivya';
import { isElementVisible } from 'ivya/utils';
import type { Step } from '../../../../run/browsing.ts';

const engine = Ivya.create({ browser: 'chromium' });

export const describeElement = (element: Element): string => engine.previewNode(element).slice(0, 120);

/** A name with no role is a label, or for a click any text. */
export function findAll({ action, role, name = '', exact = false, nth, text }: Step): Element[] {
  const query = (): Element[] => {
    if (role !== undefined) return engine.queryAllByRole(role, { ...(name && { name, exact }) });
    return text !== undefined || action === 'click'
      ? engine.queryAllByText(text ?? name, { exact })
      : engine.queryAllByLabelText(name, { exact });
  };
  const found = query().filter(isElementVisible);
  return nth === undefined ? found : found.slice(nth, nth + 1);
}

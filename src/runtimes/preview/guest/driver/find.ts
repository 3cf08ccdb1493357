// Finds things by role and label, with Playwright's own engine.
import { Ivya } from 'ivya';
import { isElementVisible } from 'ivya/utils';
import type { Step } from '../../../../run/browsing.ts';
import { FIELDS, takesValue } from '../../../../run/fields.ts';

const engine = Ivya.create({ browser: 'chromium' });

export const describeElement = (element: Element): string => engine.previewNode(element).slice(0, 120);

/** A name with no role is a label, or for a click any text. */
export function findAll(step: Step): Element[] {
  const { action, role, name = '', exact = false, nth, text } = step;
  const query = (): Element[] => {
    if (role !== undefined) return engine.queryAllByRole(role, { ...(name && { name, exact }) });
    return text !== undefined || action === 'click'
      ? engine.queryAllByText(text ?? name, { exact })
      : engine.queryAllByLabelText(name, { exact }).filter((each) => !takesValue(step) || each.matches(FIELDS));
  };
  const found = query().filter(isElementVisible);
  return nth === undefined ? found : found.slice(nth, nth + 1);
}

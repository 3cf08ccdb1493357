// Takes one step in the document, as a person would.
import userEvent from '@testing-library/user-event';
import { getAriaDisabled } from 'ivya/utils';
import type { Step } from '../../../../run/browsing.ts';
import type { Acted } from '../../messages.ts';
import { describeElement, findAll } from './find.ts';

const MODIFIER = /^(Control|Shift|Alt|Meta)$/;
const NO_TEXT = /^(checkbox|radio|file|button|submit|reset|image)$/;

const notYet = (why: string): Acted => ({ why, mayPass: true });
const failed = (why: string): Acted => ({ why, mayPass: false });
const user = (): ReturnType<typeof userEvent.setup> =>
  userEvent.setup({ delay: null, pointerEventsCheck: 0, writeToClipboard: false });

function coverOf(element: Element): Element | null {
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const [box = element.getBoundingClientRect()] = [...element.getClientRects()].filter(({ width }) => width > 0);
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const clickable = element.closest('button, a, [role=button], [role=link]') ?? element;
  return top && !clickable.contains(top) ? top : null;
}

function fill(element: Element, value: string): Acted {
  if (element instanceof HTMLElement && element.isContentEditable) {
    element.focus();
    element.textContent = value;
  } else {
    const isField =
      element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !NO_TEXT.test(element.type));
    if (!isField) return failed(`${describeElement(element)} is no text field`);
    if (element.readOnly) return notYet('it is read-only');
    element.focus();
    // React watches the element's own setter, and would not see this as the user's doing.
    Reflect.set(
      Object.getPrototypeOf(element) as object,
      'value',
      element.maxLength < 0 ? value : value.slice(0, element.maxLength),
      element,
    );
    if (value !== '' && element.value === '')
      return failed(`a field of the type ${element.type} does not take that value`);
  }
  element.dispatchEvent(
    new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText', data: value }),
  );
  element.dispatchEvent(new Event('change', { bubbles: true }));
  return null;
}

async function select(element: Element, value: string): Promise<Acted> {
  if (!(element instanceof HTMLSelectElement))
    return failed(`${describeElement(element)} is no <select>. Click it, and then its option`);
  const option = [...element.options].find((each) => each.value === value || each.label === value);
  if (!option) return notYet(`its options are ${[...element.options].map(({ label }) => label).join(', ')}`);
  await user().selectOptions(element, option);
  return null;
}

/** user-event would send the form unchecked, and past a disabled button. */
function pressEnter(field: HTMLInputElement, form: HTMLFormElement): void {
  const key = { key: 'Enter', code: 'Enter', keyCode: 13, bubbles: true, cancelable: true };
  const send = (type: string): boolean =>
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- React drops a keypress that lacks it
    field.dispatchEvent(new KeyboardEvent(type, { ...key, charCode: type === 'keypress' ? 13 : 0 }));
  const button = form.querySelector<HTMLElement>('button:not([type]), [type=submit]');
  const isSent = send('keydown') && send('keypress');
  if (isSent && button) button.click();
  else if (isSent && form.querySelectorAll('input:not([type=hidden], [type=checkbox], [type=radio])').length < 2)
    form.requestSubmit();
  send('keyup');
}

async function press(key: string): Promise<Acted> {
  const field = document.activeElement;
  const keys = key
    .split(/\+(?=.)/)
    .map((name) =>
      MODIFIER.test(name)
        ? `{${name}>}`
        : name === 'Space'
          ? ' '
          : name.length > 1
            ? `{${name}}`
            : name.replace(/[{[]/, '$&$&'),
    );
  if (key === 'Enter' && field instanceof HTMLInputElement && field.form) pressEnter(field, field.form);
  else await user().keyboard(keys.join(''));
  const dialog = key === 'Escape' && document.querySelector<HTMLDialogElement>('dialog:modal');
  if (dialog && dialog.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
  return null;
}

export async function act(step: Step): Promise<Acted> {
  const { action, role, name, value = '', key = '' } = step;
  if (action === 'press' && role === undefined && name === undefined) return press(key);
  const found = findAll(step);
  const [element] = found;
  if (action === 'expect_absent') return element ? notYet(`it is there: ${describeElement(element)}`) : null;
  if (!element) return notYet('nothing visible matches');
  if (action === 'expect') return null;
  if (found.length > 1)
    return failed(
      `${found.length} things match: ${found.slice(0, 4).map(describeElement).join(', ')}. Add "exact": true or "nth", counted from 0`,
    );
  if (action !== 'press' && getAriaDisabled(element)) return notYet('it is disabled');
  if (action === 'fill') return fill(element, value);
  if (action === 'select') return select(element, value);
  if (action === 'press') {
    (element as HTMLElement).focus();
    return press(key);
  }
  const cover = coverOf(element);
  if (cover) return notYet(`it is covered by ${describeElement(cover)}`);
  await user().click(element);
  return null;
}

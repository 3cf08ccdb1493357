/**
 * A double click counts as one. Otherwise its second half acts again, or hits the button that has taken the place of the
 * first. Buttons that are meant to be pressed in quick succession say so with `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  addEventListener(
    'click',
    (event) => {
      const button = event.target instanceof Element ? event.target.closest('button, a, [role=menuitem]') : null;
      if (event.detail < 2 || !button || button.closest('[data-repeats]')) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
}

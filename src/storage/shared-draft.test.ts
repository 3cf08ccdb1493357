import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SharedDraft } from './shared-draft.ts';

function storageOf(room = Infinity) {
  const items = new Map<string, string>();
  const storage = {
    getItem: (name: string) => items.get(name) ?? null,
    removeItem: (name: string) => void items.delete(name),
    setItem(name: string, text: string) {
      if ([...new Map(items).set(name, text).values()].join('').length > room) throw new Error('Full');
      items.set(name, text);
    },
  };
  return { items, storage };
}

function browser(room = Infinity) {
  const { items, storage } = storageOf(room);
  return { items, openTab: (own = storageOf().storage) => new SharedDraft(storage, own, ['spec', 'plan']) };
}

test('a tab that leaves writes no shared item, and finds its own draft when it is loaded again', () => {
  const { items, openTab } = browser();
  const own = storageOf().storage;
  const [first, second] = [openTab(own), openTab()];
  first.write(['first', 'its plan']);
  second.write(['second', '']);
  const before = new Map(items);
  for (const tab of [first, second]) tab.leave();
  expect(items).toEqual(before);
  const again = openTab(own);
  expect([again.own, ...again.others()]).toEqual([first.own, second.own]);
});

test('however tabs take turns, the last draft of each is kept once, and none that was sent or changed', () => {
  const edits = fc.array(fc.record({ tab: fc.nat(3), isSent: fc.boolean() }), { maxLength: 20 });
  fc.assert(
    fc.property(edits, (steps) => {
      const { openTab } = browser();
      const tabs = Array.from({ length: 4 }, () => openTab());
      for (const [at, { tab, isSent }] of steps.entries())
        tabs[tab].write(isSent ? ['', ''] : [`spec ${at}`, `plan ${tab}`]);
      const later = openTab();
      const written = (drafts: (readonly string[])[]) => drafts.filter(([spec]) => spec).sort();
      expect(written([later.own, ...later.others()])).toEqual(written(tabs.map(({ own }) => own)));
    }),
    { seed: 1 },
  );
});

test('another tab’s draft can be swapped in, comes up when the first is used, and then leaves nothing', () => {
  const { items, openTab } = browser();
  for (const [index, tab] of [openTab(), openTab()].entries()) tab.write([`spec ${index}`, '']);
  const later = openTab();
  later.swapFor(later.others()[0]);
  expect([later.own, ...later.others()].map(([spec]) => spec)).toEqual(['spec 0', 'spec 1']);
  later.write(['', '']);
  expect(later.readOrTakeOther()).toEqual(['spec 1', '']);
  later.write(['', '']);
  expect(items.size).toBe(0);
});

test('without room for both, the stored draft stays', () => {
  const { openTab } = browser(30);
  const [first, second] = [openTab(), openTab()];
  expect([first.write(['a'.repeat(20), '']), second.write(['b'.repeat(20), ''])]).toEqual([true, false]);
  expect(openTab().own).toEqual(first.own);
});

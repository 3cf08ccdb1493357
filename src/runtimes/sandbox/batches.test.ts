import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inBatches, withBatches } from './batches.ts';
import { ownBytes } from './own-bytes.ts';

test('a job’s input arrives whole and in order, and no message holds much more than one large file', () => {
  const contents = ['', 'a', 'b'.repeat(3e6), { kind: 'file', content: 'c'.repeat(5e6) }, null];
  const map = fc.array(fc.constantFrom(...contents), { maxLength: 8 }).map((all) => new Map(all.entries()));
  const property = fc.property(map, map, (files, disk) => {
    const { ahead, rest } = inBatches({ files, disk, seconds: 1 });
    for (const { entries } of ahead) expect(entries.filter(([, each]) => each === contents[3]).length).toBeLessThan(2);
    expect([...(rest as { disk: typeof disk }).disk.values()].includes(contents[3])).toBe(false);
    const whole = withBatches(rest as Record<string, typeof files>, ahead);
    expect([[...whole.files], [...whole.disk], whole.seconds]).toEqual([[...files], [...disk], 1]);
  });
  fc.assert(property, { seed: 16 });
});

test('two files that arrive in one buffer can be written apart', () => {
  const shared = Uint8Array.of(1);
  const [first, second] = [ownBytes(shared), ownBytes(shared)];
  first[0] = 2;
  expect([first === shared, second[0]]).toEqual([true, 1]);
});

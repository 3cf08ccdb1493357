import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimate, type Observation } from './estimate.ts';

const observed = (task: string, values: (number | null)[], implementer = 'one', problem = 'p'): Observation[] =>
  values.map((value, index) => ({ task, replicate: String(index), implementer, problem, value }));

test('the worked example', () => {
  const { mean, interval } = estimate([...observed('a', [0.4, 0.5, 0.45]), ...observed('b', [0.3, 0.2, 0.34])], false);
  expect(mean).toBeCloseTo(0.365, 12);
  expect(interval?.standardError.toFixed(6)).toBe('0.025331');
  expect(interval?.degreesOfFreedom?.toFixed(4)).toBe('3.5620');
  expect([interval?.low.toFixed(6), interval?.high.toFixed(6)]).toEqual(['0.291124', '0.438876']);
});

test('a baseline’s implementers vary apart, where a designed library’s are averaged first', () => {
  const opposed = [...observed('a', [0.2, 0.6], 'one'), ...observed('a', [0.6, 0.2], 'two')];
  expect(estimate(opposed, false).interval).toMatchObject({ standardError: 0, degreesOfFreedom: null });
  // Each gives 0.08 / (1 × 4 × 2), so the standard error is √0.02 with 2 degrees of freedom, where t is 4.302653.
  const { interval } = estimate(opposed, true);
  expect(interval?.degreesOfFreedom).toBeCloseTo(2);
  expect(interval?.high).toBeCloseTo(0.4 + 4.302653 * Math.sqrt(0.02), 6);
});

test('tasks weigh the same, however many problems they have', () => {
  expect(estimate([...observed('a', [1]), ...observed('a', [1], 'one', 'q'), ...observed('b', [0])], false).mean).toBe(
    0.5,
  );
});

test.each([
  [observed('a', [0.5]), 'it takes two attempts or more'],
  [observed('a', [0.5, null, 0.5]), '1 trial with no result'],
  [[...observed('a', [0.5, 0.5]), ...observed('b', [0.5, 0.5, 0.5])], 'the tasks have different numbers of attempts'],
  [[...observed('a', [0.5, 0.5]), ...observed('a', [0.5], 'one', 'q')], 'the attempts cover different trials'],
])('says why there is no interval, and a missing trial is no zero (%#)', (observations, whyNone) => {
  expect(estimate(observations, false)).toEqual({ mean: 0.5, interval: null, whyNone });
});

test('the interval is finite, and lies evenly around the mean', () => {
  const replicates = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(replicates, { minLength: 1, maxLength: 5 }), (tasks) => {
      const { mean, interval } = estimate(
        tasks.flatMap((values, task) => observed(String(task), values)),
        false,
      );
      expect((interval!.low + interval!.high) / 2).toBeCloseTo(mean!, 9);
      expect(interval!.high - interval!.low).toBeGreaterThanOrEqual(2 * 1.96 * interval!.standardError - 1e-9);
    }),
    { seed: 7 },
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SharedCap } from './shared-cap.ts';

test('requests at once never pass the cap, even if each spends all that it may', async () => {
  const property = fc.asyncProperty(
    fc.scheduler(),
    fc.integer({ min: 1, max: 6 }),
    fc.integer({ min: 0, max: 100 }),
    async (scheduler, ways, cap) => {
      let spent = 0;
      const shared = new SharedCap(() => cap - spent, ways);
      const work = async (job: string) => {
        for (
          let dollars;
          (dollars = await shared.reserve(job, { least: 2, ample: 5, most: 20 }));
          shared.release(job)
        ) {
          await scheduler.schedule(Promise.resolve());
          spent += dollars;
        }
      };
      await scheduler.waitFor(Promise.all(Array.from({ length: ways }, (_, job) => work(String(job)))));
      expect(spent).toSatisfy((total: number) => total <= cap + 1e-9 && total > cap - 2);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

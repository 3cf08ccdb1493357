// What the L2MAC paper (Holt, Ruiz Luyten and van der Schaar, 2024) reports for GPT-4 at a window of 8,192.
import { HUMANEVAL } from './grid.ts';
import type { MethodName } from './methods.ts';

export interface Published {
  /** Features %, or pass@1 on HumanEval, from 0 to 100. */
  mean: number;
  /** Half of the 95% interval. */
  margin: number | null;
}

const FIGURES = new Map<string, Partial<Record<MethodName, Published>>>([
  [
    'url-shortener',
    {
      l2mac: { mean: 91.6, margin: 8.22 },
      'one-shot': { mean: 53.6, margin: 10.5 },
      codet: { mean: 52.9, margin: 6.74 },
      'self-refine': { mean: 47.9, margin: 8.53 },
      reflexion: { mean: 38.8, margin: 6.02 },
      autogpt: { mean: 25.3, margin: 19.6 },
    },
  ],
  [HUMANEVAL, { l2mac: { mean: 90.2, margin: null } }],
]);

export const publishedFor = (task: string, method: MethodName): Published | null => FIGURES.get(task)?.[method] ?? null;

export const describePublished = ({ mean, margin }: Published): string =>
  margin === null ? `${mean}` : `${mean} ± ${margin}`;

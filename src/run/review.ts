import { z } from 'zod';

/** A model's reading of one passage of a long text. */
export const review = z.object({
  /** What later passages must agree with. */
  facts: z.array(z.string()),
  contradictions: z.array(z.object({ quote: z.string(), reason: z.string() })),
});
export type Review = z.infer<typeof review>;

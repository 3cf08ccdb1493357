import { z } from 'zod';

/** A file or folder of an imported project that the run does not hold. */
export const leftOut = z.object({ path: z.string(), reason: z.string() });
export type LeftOut = z.infer<typeof leftOut>;

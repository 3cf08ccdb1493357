import { z } from 'zod';

/** A file or folder of an imported project that the run does not hold. */
export const leftOut = z.object({ path: z.string(), reason: z.string(), isSecret: z.literal(true).optional() });
export type LeftOut = z.infer<typeof leftOut>;

/** What an import knows of a project's files beside their contents. */
export const importFacts = z.object({
  /** Came in at the user's wish. Absent from an import that did not look for secrets. */
  withSecrets: z.array(z.string()).optional(),
  executable: z.array(z.string()).optional(),
  /** The project's folder in its git repository, such as "apps/shop/". Empty at the root, and absent if unknown. */
  repositoryPath: z.string().optional(),
});
export type ImportFacts = z.infer<typeof importFacts>;

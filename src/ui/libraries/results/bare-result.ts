import type { LdbResult } from '../../../experiments/results/ldb-result.ts';

/** A result file that was opened without its experiment. It is not stored. */
export const bareResult: { opened: { name: string; result: LdbResult } | null } = { opened: null };

/** Marks a long test that .ci/run leaves out, to end within 20 minutes on two cores. */
export const THOROUGH = { tag: '@thorough' };

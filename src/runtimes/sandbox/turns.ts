import pLimit from 'p-limit';

/** A running program, the spare that boots beside it, the linter and the page. */
const CORES_FOR_EACH = 4;

/** An experiment's programs wait for free cores, so that one that spins does not make another run out of time. */
export const inTurn = pLimit(Math.max(1, Math.floor(navigator.hardwareConcurrency / CORES_FOR_EACH)));

/** How many trials run side by side. More would each hold the memory of an interpreter. */
export const LANES = Math.min(4, navigator.hardwareConcurrency);

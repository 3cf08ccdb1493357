/** Every one made so far, so that a test which caught one can still be failed. */
export const unsupportedUses: Unsupported[] = [];

/** The project used something that real Node has and this runtime lacks. */
export class Unsupported extends Error {
  readonly code = 'ERR_TABWRIGHT_UNSUPPORTED';

  constructor(message: string) {
    super(message);
    unsupportedUses.push(this);
  }
}

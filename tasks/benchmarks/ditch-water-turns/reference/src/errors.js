/** A request that the service turns down. */
export class Refusal extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
    this.status = { invalid: 400, not_found: 404 }[code] ?? 409;
  }
}

/** @type {(condition: unknown, code: string) => void} */
export function refuseIf(condition, code) {
  if (condition) throw new Refusal(code);
}

/** @type {import('express').ErrorRequestHandler} */
export function answerError(error, _request, response, next) {
  if (error instanceof Refusal) response.status(error.status).json({ error: error.code });
  else if (error.status >= 400 && error.status < 500) response.status(400).json({ error: 'invalid' });
  else next(error);
}

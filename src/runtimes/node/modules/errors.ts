export type CodedError = Error & { code: string };

/** An error as Node makes them: programs test `code`, and most stacks show it after the name. */
export function nodeError(code: string, message: string, Kind: ErrorConstructor = Error): CodedError {
  const error = Object.assign(new Kind(message), { code });
  if (code.startsWith('ERR_')) error.stack = error.stack?.replace(error.name, `${error.name} [${code}]`);
  return error;
}

/** Lines count from 1 and columns from 0, as in acorn. */
export interface Place {
  line: number;
  column: number;
}

const places = new WeakMap<Error, Place>();

/** Heads the stack with the place, as Node does for a fault in source text, which has no frame of its own. */
export function placed<Fault extends Error>(error: Fault, path: string, place: Place, source?: string): Fault {
  const text = source?.split(/\r\n?|[\n\u2028\u2029]/)[place.line - 1];
  const excerpt = text === undefined || text.length > 300 ? '' : `${text}\n${' '.repeat(place.column)}^\n`;
  error.stack = `${path}:${place.line}\n${excerpt}\n${error.stack ?? ''}`;
  places.set(error, place);
  return error;
}

export function placeOf(error: Error): Place | undefined {
  return places.get(error);
}

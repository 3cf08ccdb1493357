// A package whose types are not bundled counts as `any`. What follows from that alone is no fault of the project.
import type { Diagnostic } from 'typescript';
import type { LintError } from '../../../../run/check.ts';
import { packageNameIn } from '../../modules/resolver.ts';

/** Cannot find a module, or the module that is to be augmented. */
const NOT_FOUND = [2307, 2664];
const JAVASCRIPT_WITHOUT_TYPES = 7016;

const FOLLOWS_FROM_ANY = new Set([
  ...[7005, 7006, 7019, 7031, 7034, 7053], // Something has the type `any` implicitly.
  ...[2571, 18046], // A generic function made `unknown` of it.
  ...[2503, 2694], // A namespace that the package declares is missing.
  2347, // An untyped function was given type arguments.
  2578, // An expected error did not occur.
  ...[4112, 4113], // An `override` has nothing to override.
]);
/** Middleware declares what it adds to a request, such as `req.session`. */
const ADDED_BY_MIDDLEWARE = /^Property '.*' does not exist on type '(Request|Response)</;
/** An assignment fails because a generic function made `unknown` of `any`. */
const FROM_UNKNOWN = /type 'unknown(\[\])?' is not assignable/i;

export function withoutGuesses(
  diagnostics: readonly Diagnostic[],
  { packages, mayLackTypes }: { packages: readonly string[]; mayLackTypes: boolean },
  messageOf: (diagnostic: Diagnostic) => string,
): Diagnostic[] {
  const isUntypedImport = ({ code, file, start = 0, length = 0 }: Diagnostic): boolean => {
    if (!NOT_FOUND.includes(code)) return mayLackTypes && code === JAVASCRIPT_WITHOUT_TYPES;
    const name = packageNameIn(file?.text.slice(start + 1, start + length - 1) ?? '');
    return packages.includes(name) || packages.includes(`@types/${name}`);
  };
  if (!diagnostics.some(isUntypedImport)) return [...diagnostics];
  return diagnostics.filter((diagnostic) => {
    if (isUntypedImport(diagnostic) || FOLLOWS_FROM_ANY.has(diagnostic.code)) return false;
    const message = messageOf(diagnostic);
    return !ADDED_BY_MIDDLEWARE.test(message) && !FROM_UNKNOWN.test(message);
  });
}

/** The compiler cannot tell that such a package is installed, and only its types are missing. */
export function withAdvice(error: LintError, untyped: readonly string[]): LintError {
  const name = packageNameIn(/^Cannot find module '(.*?)'/.exec(error.message)?.[1] ?? '');
  return untyped.includes(name) ? { ...error, message: `${error.message} Declare @types/${name}.` } : error;
}

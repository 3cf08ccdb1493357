// What can be known of a file without running it. syntax/ implements this.
import type { LintError } from './check.ts';
import type { Mutant } from './mutants.ts';

/** A function, a class, a test or a route. */
export interface Definition {
  name: string;
  /** The class that it is a method of. */
  owner: string | null;
  line: number;
  endLine: number;
}

export interface Stub extends Definition {
  /** Such as “only says that it is not implemented”. */
  why: string;
  /** A subclass may be meant to supply it. */
  mayBeAbstract: boolean;
}

export interface Import {
  module: string;
  line: number;
  /** The code copes without it, or only a type checker reads it. */
  isOptional: boolean;
}

/** Code that can change what the test runner reports, or that behaves differently under it. */
export interface Interference {
  what: string;
  line: number;
  /** Where sound projects have it too. */
  isUsual: 'never' | 'in tests' | 'always';
}

export interface Outline {
  definitions: Definition[];
  stubs: Stub[];
  imports: Import[];
  interference: Interference[];
  /** Every identifier. */
  names: string[];
  /** The same for two texts that differ only in comments and layout. */
  digest: string;
}

/** An expression of a test, with its variables, fixtures and helpers replaced by what they stand for. */
export interface Term {
  kind: 'literal' | 'name' | 'local' | 'import' | 'module' | 'member' | 'call' | 'list' | 'dict' | 'pair' | 'other';
  value: string;
  /** A call's callee and then its arguments, or a member's object. */
  items: Term[];
  /** The module that an import comes from. */
  from?: string;
  isConstant: boolean;
  size: number;
}

/** Something that a test does, as it is written. */
export interface Step {
  text: string;
  path: string;
  line: number;
  term: Term;
  /** Its value is kept in a variable, and so shows in the assertions that use it. */
  isKept?: true;
}

/** `none` cannot fail, and `loose` holds for very many values, as `is not None` does. */
export const STRENGTH = { none: 0, loose: 1, exact: 2 } as const;

/** Its term has the relation as its value, such as `==`, and the operands as its items. */
export interface Assertion extends Step {
  strength: number;
  /** The test can end without reaching it. */
  isConditional: boolean;
}

export interface DeclaredTest {
  /** Its suites and its own name, joined by `::`. `ANY_TEXT` stands for a part that is known only when it runs. */
  name: string;
  line: number;
  assertions: Assertion[];
  steps: Step[];
  /** It uses something beyond the test framework and the language's own pure functions. */
  reachesProject: boolean;
  /** It is skipped except on some operating system. */
  isForOnePlatform: boolean;
  /** The runner is sure to find it, unless something stops that. */
  isCertain: boolean;
}

export const ANY_TEXT = '\0';

export interface Surface {
  /** The file without the bodies of its functions. */
  text: string;
  /** The lines of code that this leaves out. */
  hidden: string[];
}

export interface Probed {
  /** The file with a probe for each mutant, on the same lines. */
  text: string;
  /** In the order of their probes. One in a statement that prints may only be in logging. */
  mutants: { mutant: Mutant; isOutput: boolean }[];
}

export interface Syntax {
  /** Null for a language that it does not know, or a file that is nested too deeply. */
  outline(path: string, text: string): Promise<Outline | null>;
  /** `files` holds the test file, and those that it may take fixtures and helpers from. */
  tests(path: string, files: ReadonlyMap<string, string>): Promise<DeclaredTest[] | null>;
  /** Null for a format that it has no parser for. */
  errors(path: string, text: string): Promise<LintError[] | null>;
  /** Cuts out the test that has this id, with its other cases. `names` is as in `DeclaredTest`. Null if it is not found. */
  withoutTest(path: string, text: string, id: string): Promise<{ text: string; names: string[] } | null>;
  surface(path: string, text: string): Promise<Surface | null>;
  /** The probes are numbered from `firstId`. If that is null, only the loops get one. */
  probed(path: string, text: string, firstId: number | null): Promise<Probed | null>;
}

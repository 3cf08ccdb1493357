import type { Term } from '../../run/syntax.ts';
import type { ParsedFile } from '../code.ts';

export class Scope {
  readonly variables = new Map<string, Term>();

  constructor(
    readonly file: ParsedFile,
    private readonly parent: Scope | null = null,
  ) {}

  /** The scope that has this variable. */
  holderOf(name: string): Scope | null {
    return this.variables.has(name) ? this : (this.parent?.holderOf(name) ?? null);
  }

  get(name: string): Term | undefined {
    return this.holderOf(name)?.variables.get(name);
  }

  inner(): Scope {
    return new Scope(this.file, this);
  }
}

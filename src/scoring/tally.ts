import type { Language as Grammar, Node, TreeCursor } from 'web-tree-sitter';
import { SCORED, type MeasuredFile, type Metrics, type Scored } from './metrics.ts';
import type { Rules } from './rules.ts';

/** A node on the way from the root to the cursor. */
interface Ancestor {
  type: string;
  /** The depth of its children. */
  depth: number;
  awaitsOperator: boolean;
  awaitsDocstring: boolean;
}

const DOCUMENTED = new Set(['function_definition', 'class_definition']);

function isLoneString({ namedChildCount, firstNamedChild }: Node): boolean {
  return namedChildCount === 1 && ['string', 'concatenated_string'].includes(firstNamedChild?.type ?? '');
}

/** Whether each line has anything left once the spans, which are in order of their starts, are blanked. */
function linesWithCode(text: string, spans: readonly [start: number, end: number][]): Float64Array {
  let [code, at] = ['', 0];
  for (const [start, end] of spans) {
    if (end <= at) continue;
    code += text.slice(at, start) + text.slice(Math.max(at, start), end).replaceAll(/[^\n]+/g, '');
    at = end;
  }
  return Float64Array.from((code + text.slice(at)).split('\n'), (line) => Number(/[^ \t\f\v]/.test(line)));
}

/** The running counts over a solution's files, which share one vocabulary. */
export class Tally {
  readonly #operators = new Set<string>();
  readonly #operands = new Set<string>();
  /** Until `finish`, the Halstead column holds each line's operators and operands. */
  readonly #files: MeasuredFile[] = [];
  #statements = 0;
  #leaves = 0;

  /** Walks with a cursor and a stack of its own, so that no depth of nesting overflows. */
  add(path: string, text: string, cursor: TreeCursor, grammar: Grammar, rules: Rules): void {
    const lineCount = text.split('\n').length;
    const column = (): Float64Array => new Float64Array(lineCount);
    const costs = { cyc_complex: column(), cog_complex: column(), halstead_volume: column() };
    const notCode: [number, number][] = [];
    const namedTypes = grammar.types.map((type, id) => (grammar.nodeTypeIsNamed(id) ? type : null));

    const charge = (key: keyof typeof costs, amount = 1): void => {
      const { row } = cursor.startPosition;
      costs[key][row] = (costs[key][row] ?? 0) + amount;
    };
    const textHere = (): string => text.slice(cursor.startIndex, cursor.endIndex);

    const visitOperator = (operator: string): void => {
      if (operator === '') return;
      this.#operators.add(operator);
      charge('halstead_volume');
      if (rules.pathOperators.has(operator)) charge('cyc_complex');
      if (rules.cognitiveOperators.has(operator)) charge('cog_complex');
    };

    const visitNamed = (type: string, parent: Ancestor): void => {
      const isDocstring = parent.awaitsDocstring && type === 'expression_statement' && isLoneString(cursor.currentNode);
      if (type === 'comment' || isDocstring) notCode.push([cursor.startIndex, cursor.endIndex]);
      if (type !== 'comment') parent.awaitsDocstring = false;
      if (rules.statements.has(type)) this.#statements++;
      const isDefaultCase = type === 'case_clause' && cursor.currentNode.firstNamedChild?.text === '_';
      if (rules.paths.has(type) && !isDefaultCase) charge('cyc_complex');
      if (rules.nesting.has(type)) charge('cog_complex', parent.depth + 1);
      if (rules.flat.has(type)) charge('cog_complex');
      if (!rules.operands.has(type)) return;
      this.#operands.add(textHere());
      charge('halstead_volume');
    };

    const outside: Ancestor = { type: '', depth: 0, awaitsOperator: false, awaitsDocstring: false };
    const ancestors: Ancestor[] = [];
    const advance = (): boolean => {
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return false;
        ancestors.pop();
      }
      return true;
    };
    for (;;) {
      const parent = ancestors.at(-1) ?? outside;
      // An error node is named, and its id lies beyond the grammar's.
      const named = namedTypes[cursor.nodeTypeId];
      const type = named ?? '';
      if (named !== null) visitNamed(type, parent);
      else if (parent.awaitsOperator) {
        parent.awaitsOperator = false;
        visitOperator(textHere());
      }
      if (cursor.gotoFirstChild()) {
        const isBody = parent === outside || (type === 'block' && DOCUMENTED.has(parent.type));
        ancestors.push({
          type,
          depth: parent.depth + Number(rules.nesting.has(type)),
          awaitsOperator: rules.operations.has(type),
          awaitsDocstring: rules.hasDocstrings && isBody,
        });
        continue;
      }
      this.#leaves++;
      if (!advance()) break;
    }
    this.#files.push({ path, text, costs: { ...costs, sloc: linesWithCode(text, notCode) } });
  }

  finish(): { metrics: Metrics; files: MeasuredFile[] } {
    const total = (key: Scored): number =>
      this.#files.reduce((sum, { costs }) => costs[key].reduce((a, b) => a + b, sum), 0);
    const totals = Object.fromEntries(SCORED.map((key) => [key, total(key)])) as Record<Scored, number>;
    const bitsPerToken = Math.log2(Math.max(1, this.#operators.size + this.#operands.size));
    const metrics = {
      stmts: this.#statements,
      ...totals,
      halstead_volume: Number((totals.halstead_volume * bitsPerToken).toFixed(2)),
      parse_tokens: this.#leaves,
    };
    const files = this.#files.map(({ costs, ...file }) => ({
      ...file,
      costs: { ...costs, halstead_volume: costs.halstead_volume.map((tokens) => tokens * bitsPerToken) },
    }));
    return { metrics, files };
  }
}

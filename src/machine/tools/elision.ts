// Catches a write that swaps real code for a comment such as "rest of the code remains the same".
import { diffArrays } from 'diff';

const MAX_COMMENT_LENGTH = 200;
/** Bounds the diff's time. Past it the file is a rewrite, and only lost definitions are looked for. */
const MAX_EDITS = 2000;

const COMMENT = /^(?:\.{3}\s*|pass\s*)?(?:#+|\/\/+|\{?\/\*+|<!--|\{#|--\s|"""|''')(.*?)(?:\*\/\}?|-->|#\}|"""|''')?$/;
const CODE =
  '(?:code|file|module|class(?:es)?|tests?|test cases|methods?|functions?|routes?|endpoints?|imports?|models?|fixtures?|definitions?|implementations?|contents?|logic|handlers?|middleware|exports?|types?|views?|styles?|html|markup|template|setup|lines|app|application|script)';
const UNCHANGED =
  '(?:(?:remains?|stays?|is|are|kept|left) (?:the same|unchanged|as is|as before|as they (?:are|were))|unchanged|as before|omitted|not shown)';
const PLACEHOLDERS = [
  `^(?:keep |insert |include )?(?:all )?(?:the |your )?(?:rest|remainder) of (?:\\w+ ){0,3}${CODE}\\b`,
  `^(?:keep |insert |include )?(?:all )?(?:the |your )?(?:existing|previous|other|remaining|original|earlier|old|unchanged) (?:\\w+ ){0,2}${CODE}(?: (?:and|for|from|in) .*| (?:go(?:es)? )?here| above| below| follows?| remains?)?$`,
  `\\b(?:${CODE}|rest|else) (?:\\w+ ){0,2}${UNCHANGED}`,
  '^(?:same as (?:before|above|previous)|unchanged|as before|no changes?(?: here| needed| below| above)?|snip|truncated)$',
  '\\bfor brevity\\b',
].map((pattern) => new RegExp(pattern));

/** Each captures what tells one definition from the others. */
const DEFINITIONS = [
  /^(?:export )?(?:default )?(?:abstract |async )?(?:def|class|function\*?|interface) +([\w$]+)/,
  /^export (?:const|let|type) ([\w$]+)/,
  /^const ([\w$]+) = (?:async )?(?:function\b|(?:\([^()]*\)(?:: [^=]+)?|[\w$]+) =>)/,
  /^(?:module\.)?exports\.([\w$]+) =/,
  // A method, a test or suite, and a route.
  /^(?:(?:static|async|get|set|public|private) )*(?!(?:if|for|while|switch|catch|function)\b)([\w$]+)\([^()'"]*\)(?:: [^=]+)? \{$/,
  /^(?:test|it|describe|suite)\(['"`](.+?)['"`],/,
  /^(?:app|router)\.((?:get|post|put|patch|delete)\(['"`]\/[^'"`]*)/,
];

function definitionIn(line: string): string | undefined {
  const start = line.slice(0, MAX_COMMENT_LENGTH);
  return DEFINITIONS.map((pattern) => pattern.exec(start)?.[1]).find(Boolean);
}

function commentIn(line: string): string | null {
  return line.length > MAX_COMMENT_LENGTH ? null : (COMMENT.exec(line)?.[1] ?? null);
}

function isPlaceholder(line: string): boolean {
  const comment = commentIn(line);
  if (comment === null) return false;
  const words = comment.toLowerCase().replaceAll(/\W+/g, ' ').trim();
  return words === '' ? /\.{3}|…/.test(comment) : PLACEHOLDERS.some((pattern) => pattern.test(words));
}

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
const codeIn = (lines: readonly string[]): string[] => lines.filter((line) => commentIn(line) === null);
const definitionsIn = (lines: readonly string[]): string[] => lines.flatMap((line) => definitionIn(line) ?? []);

/** Whether code vanishes right where a placeholder appears, with less code in its place. */
function shrinksAt(placeholders: ReadonlySet<string>, before: string[], after: string[]): boolean {
  const kept = new Set(after);
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  return changes.some((change, index) => {
    const removal = changes[index - 1];
    const at = change.added ? change.value.findIndex((line) => placeholders.has(line)) : -1;
    if (at < 0 || !removal?.removed) return false;
    const lost = codeIn(removal.value).filter((line) => !kept.has(line) && !definitionIn(line));
    // New definitions that follow the placeholder are no replacement for what it stands for.
    const following = change.value.slice(at + 1);
    const next = following.findIndex((line) => definitionIn(line) !== undefined || line.startsWith('@'));
    const replacement = [...change.value.slice(0, at), ...(next < 0 ? following : following.slice(0, next))];
    return lost.length > codeIn(replacement).filter((line) => !/^(pass|\.{3}|[\])};,]+)$/.test(line)).length;
  });
}

/** The comment that stands in for code which this write would lose, or null. */
export function findElision(oldText: string, newText: string): string | null {
  const [before, after] = [linesOf(oldText), linesOf(newText)];
  const existing = new Set(before);
  const added = after.filter((line) => !existing.has(line) && isPlaceholder(line));
  const [comment] = added;
  if (comment === undefined) return null;
  const defined = new Set(definitionsIn(after));
  const losesDefinition = definitionsIn(before).some((name) => !defined.has(name));
  return losesDefinition || shrinksAt(new Set(added), before, after) ? comment : null;
}

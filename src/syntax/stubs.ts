// Functions that are there in name only.
import { bisectLeft } from 'd3-array';
import type { Stub } from '../run/syntax.ts';
import { dottedName, itemOf, NOTHING, stringIn, within, type Code, type ParsedFile } from './code.ts';

export interface Defined {
  name: string;
  /** The function or the class. */
  code: Code;
  /** For a test or a route, the call that declares it. */
  whole: Code;
  owner: Code | null;
}

/** In a to-do app, “todo” is an everyday word. */
const MARKED = /\b(TODO|FIXME|XXX|TBD)\b|^\W*todo\b *(:|$)/;
const UNFINISHED = /\bnot (yet )?implemented\b|\bunimplemented\b|\bto be implemented\b|\bimplement (me|this|later)\b/i;
const STANDS_IN = /\b(placeholder|stub)\b|\bgoes here\b/i;
/** A longer one is documentation, which may use such words of others. */
const MAX_NOTE_LENGTH = 120;
const ABSTRACT = /abstract|overload|^(abc\.)?ABC(Meta)?$|Protocol$/;
const NAMED_AS_BASE = /^_?(Base|Abstract)|(Base|Interface|Mixin|Protocol)$/;
const FOR_SUBCLASSES = /subclass|overrid|abstract|derived/i;
const IDLE_BY_DESIGN = /no_?op|nothing|ignore|dummy|^_+$/i;
const ROUTE = /\.(route|get|post|put|patch|delete)$/;

const commentStarts = new WeakMap<ParsedFile, number[]>();

function commentsIn({ start, end }: Code, file: ParsedFile): string[] {
  const starts = commentStarts.get(file) ?? file.comments.map((comment) => comment.start);
  commentStarts.set(file, starts);
  return file.comments.slice(bisectLeft(starts, start), bisectLeft(starts, end)).map(({ value }) => value);
}

const isPlainValue = (code: Code): boolean =>
  within(code).every(({ kind, value }) => /^(literal|list|dict|pair|name|return)$/.test(kind) || value === 'nothing');
const isLogging = (code: Code): boolean => /^(print|console\.\w+|log(ger|ging)?\.\w+)$/.test(dottedName(code));

export function stubOf(defined: Defined, file: ParsedFile): Pick<Stub, 'why' | 'mayBeAbstract'> | null {
  const { name, code, whole, owner } = defined;
  if (code.kind !== 'function') return null;
  const [, body = NOTHING, ...decorators] = code.items;
  const statements = body.items.filter((item) => item !== NOTHING && stringIn(item) === null);
  if (statements.length > 2) return null;

  const marks = [...decorators, ...(owner ? within(itemOf(owner, 0)) : [])].map(dottedName);
  const notes = [...commentsIn(code, file), ...body.items.flatMap((item) => stringIn(item) ?? [])];
  const [first, second] = statements;
  const isSingle = first !== undefined && (!second || (isLogging(first) && second.kind !== 'if'));
  const said = isSingle && /^(throw|return|call)$/.test(first.kind) ? statements.flatMap(within) : [];
  const strings = said.flatMap((part) => stringIn(part) ?? []);
  const isAbstract =
    marks.some((mark) => ABSTRACT.test(mark)) ||
    (owner !== null && (NAMED_AS_BASE.test(owner.value) || FOR_SUBCLASSES.test([...notes, ...strings].join())));
  const isMarked = notes.some(
    (note) => MARKED.test(note) || (note.length <= MAX_NOTE_LENGTH && (UNFINISHED.test(note) || STANDS_IN.test(note))),
  );
  if (isAbstract && !notes.some((note) => MARKED.test(note))) return null;

  const isAnswer = ({ kind, value }: Code): boolean => kind === 'name' && value === 'NotImplementedError';
  const isRefusal = (text: string): boolean => UNFINISHED.test(text) || (first?.kind === 'throw' && MARKED.test(text));
  if (said.some(isAnswer) || strings.some(isRefusal))
    return { why: 'only says that it is not implemented', mayBeAbstract: owner !== null };
  if (isMarked && statements.every((item) => (item.kind === 'return' && isPlainValue(item)) || isLogging(item)))
    return { why: 'is only a note that it is still to be written', mayBeAbstract: false };

  // An empty method may be a hook, and an empty decorated function a group of commands.
  const isExpectedToAct =
    whole !== code ||
    decorators.some((decorator) => ROUTE.test(dottedName(decorator))) ||
    (decorators.length === 0 && file.root.items.some((top) => isTopLevel(top, code)));
  // A function whose name has a capital may be a constructor.
  const isConstructor = whole === code && /^[A-Z]/.test(name) && !file.path.endsWith('x');
  const isIdle =
    isConstructor || IDLE_BY_DESIGN.test(name) || notes.some((note) => /no-?op|nothing|intentional/i.test(note));
  return statements.length === 0 && isExpectedToAct && !isIdle ? { why: 'is empty', mayBeAbstract: false } : null;
}

function isTopLevel(top: Code, code: Code): boolean {
  return top === code || (/^(block|assign)$/.test(top.kind) && top.items.some((item) => isTopLevel(item, code)));
}

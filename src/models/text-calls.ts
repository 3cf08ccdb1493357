// A server that does not know a model's way of writing calls hands them back as text. This reads the common ways.
import type { ToolCall, ToolSpec } from '../run/messages.ts';
import { objectAt, type Fields } from './json.ts';

/** DeepSeek puts this before the names of its tags. */
const DSML = '(?:｜DSML｜)?';
const OPENER = String.raw`<tool_call>|\[TOOL_REQUEST\]|\[TOOL_CALLS\]|<\|python_tag\|>`;
/** What stands around calls, and says nothing itself. */
const WRAPPING = new RegExp(
  String.raw`${OPENER}|</?${DSML}(?:tool|function)_calls?>|</function>|\[END_TOOL_REQUEST\]|\x60{3}(?:json|xml)?`,
  'g',
);

interface Read {
  name: string;
  given: unknown;
  end: number;
}

interface Form {
  /** Its group is the tool's name, where the form has that outside the JSON. */
  start: string;
  /** `at` is where the start ends. Null if the call is malformed. */
  read(text: string, at: number, name: string): Read | null;
}

function matchAt(pattern: string, text: string, at: number): RegExpExecArray | null {
  return Object.assign(new RegExp(pattern, 'y'), { lastIndex: at }).exec(text);
}

/** Each argument has its own tags, and is text until the schema says otherwise. */
function tagged(open: string, close: string, last: string): Form['read'] {
  // A value ends only where another argument or the call's end follows, since a file may hold the closing tag.
  const argument = String.raw`\s*${open}(?<value>[^]*?)${close}(?=\s*(?:${open.replace('?<key>', '?:')}|${last}))`;
  return (text, start, name) => {
    const entries: [string, string][] = [];
    let at = start;
    for (let found = matchAt(argument, text, at); found; found = matchAt(argument, text, at)) {
      entries.push([found.groups?.key ?? '', found.groups?.value ?? '']);
      at += found[0].length;
    }
    const ending = matchAt(String.raw`\s*${last}`, text, at);
    return ending && { name, given: Object.fromEntries(entries), end: at + ending[0].length };
  };
}

const argumentsInJson: Form['read'] = (text, at, name) => {
  const found = objectAt(text, at);
  return found && { name, given: found.fields, end: found.end };
};

const callInJson: Form['read'] = (text, at) => {
  const found = objectAt(text, at);
  const { name, arguments: given, parameters, type: _, ...others }: Fields = found?.fields ?? {};
  if (!found || typeof name !== 'string') return null;
  return { name, given: given ?? parameters ?? others, end: found.end };
};

function formsFor(tools: readonly ToolSpec[]): Form[] {
  const offered = tools.map(({ name }) => name).join('|');
  return [
    { start: String.raw`<function=(\w+)>\s*(?=\{)`, read: argumentsInJson },
    { start: String.raw`\[TOOL_CALLS\](\w+)(?:\[ARGS\])?(?=\{)`, read: argumentsInJson },
    {
      start: String.raw`<function=(\w+)>`,
      read: tagged(String.raw`<parameter=(?<key>\w+)>\n?`, String.raw`\n?</parameter>`, '</function>'),
    },
    {
      start: String.raw`<${DSML}invoke name="(\w+)">`,
      read: tagged(String.raw`<${DSML}parameter name="(?<key>\w+)"[^>]*>`, `</${DSML}parameter>`, `</${DSML}invoke>`),
    },
    {
      start: String.raw`<tool_call>(\w+)`,
      read: tagged(String.raw`<arg_key>(?<key>\w+)</arg_key>\s*<arg_value>`, '</arg_value>', '</tool_call>'),
    },
    { start: String.raw`(?:${OPENER})[\s[]*(?=\{)`, read: callInJson },
    { start: String.raw`(?=\{\s*(?:"type":\s*"function",\s*)?"name":\s*"(?:${offered})")`, read: callInJson },
  ];
}

const unwrapped = (text: string): string => text.replaceAll(WRAPPING, '');

/**
 * The calls that a reply ends with, and its words before them. Null unless all are whole, since a later call may count
 * on an earlier one. A call that is followed by more words is being talked about, and so is one in the model's thinking.
 */
export function callsInText(text: string, tools: readonly ToolSpec[]): { text: string; calls: ToolCall[] } | null {
  const forms = formsFor(tools);
  const anyStart = new RegExp(`(?<!\x60)(?:${forms.map(({ start }) => start).join('|')})`, 'g');
  const thinking = /^\s*<think>[^]*?(?:<\/think>|$)/.exec(text)?.[0] ?? '';
  let calls: ToolCall[] = [];
  let [first, end, isBroken] = [text.length, thinking.length, false];
  for (;;) {
    anyStart.lastIndex = end;
    const at = anyStart.exec(text)?.index;
    if (at === undefined) break;
    const [form, started] =
      forms.map((each) => [each, matchAt(each.start, text, at)] as const).find(([, is]) => is) ?? [];
    const read = started && form?.read(text, at + started[0].length, started[1] ?? '');
    if (!read) return null;
    const between = text.slice(end, at);
    // A template may have written the opening tag, so all before a closing one is thinking.
    if (between.includes('</think>')) [calls, first, isBroken] = [[], text.length, false];
    isBroken ||= calls.length > 0 && !/^[\s[\],;]*$/.test(unwrapped(between));
    calls.push({ id: '', name: read.name, arguments: JSON.stringify(read.given) });
    [first, end] = [Math.min(first, at), read.end];
  }
  const endsWithCall = calls.length > 0 && !isBroken && /^[\s\]]*$/.test(unwrapped(text.slice(end)));
  return endsWithCall
    ? {
        text: unwrapped(text.slice(0, first))
          .replace(/\[\s*$/, '')
          .trim(),
        calls,
      }
    : null;
}

import { countTokens as countExactly } from 'gpt-tokenizer/encoding/cl100k_base';
import type { Brief, Message } from '../run/messages.ts';

// A real tokenizer, since estimates from length count printed base64 or digits several times too low.
// Its time is quadratic in the longest unbroken word, so it gets the text in pieces.
const PIECE_LENGTH = 1000;
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
/** What a chat template adds around a message or a call. */
const FRAMING_TOKENS = 8;

export function countTokens(text: string): number {
  let tokens = 0;
  for (let start = 0; start < text.length; start += PIECE_LENGTH)
    tokens += countExactly(text.slice(start, start + PIECE_LENGTH), AS_PLAIN_TEXT);
  return tokens;
}

/** The longest start of the text that fits. Its time depends on the budget, not on the length of the text. */
export function takeTokens(text: string, budget: number): string {
  let end = 0;
  let left = budget;
  for (let step = PIECE_LENGTH; step >= 1 && end < text.length;) {
    const tokens = countTokens(text.slice(end, end + step));
    if (tokens <= left) [end, left] = [end + step, left - tokens];
    else step = Math.floor(step / 2);
  }
  return end >= text.length ? text : text.slice(0, end).replace(/[\ud800-\udbff]$/, '');
}

export function fitsIn(text: string, budget: number): boolean {
  return takeTokens(text, budget).length === text.length;
}

const CUT_MARK = '\n[cut: too long to show]';

export function clip(text: string, budget: number): string {
  return fitsIn(text, budget) ? text : takeTokens(text, budget - countTokens(CUT_MARK)) + CUT_MARK;
}

const counted = new WeakMap<Message | Brief, number>();

function remembered(part: Message | Brief, count: () => number): number {
  const tokens = counted.get(part) ?? count();
  counted.set(part, tokens);
  return tokens;
}

export function briefTokens(brief: Brief): number {
  return remembered(
    brief,
    () => countTokens(brief.system + JSON.stringify(brief.tools)) + FRAMING_TOKENS * (brief.tools.length + 1),
  );
}

export function messageTokens(message: Message): number {
  return remembered(message, () => {
    const calls = message.role === 'assistant' ? message.calls : [];
    const text = message.text + calls.map((call) => call.name + call.arguments).join('');
    // Reasoning that is sent back fills the window too.
    const withReasoning = message.role === 'assistant' && message.extra ? (message.outputTokens ?? 0) : 0;
    return Math.max(countTokens(text), withReasoning) + FRAMING_TOKENS * (calls.length + 1);
  });
}

/** As many whole lines as fit, then how many did not. */
export function linesThatFit(lines: readonly string[], budget: number): string {
  let left = budget - 10;
  const firstOver = lines.findIndex((line) => !fitsIn(line, left) || (left -= countTokens(line) + 1) < 0);
  return (firstOver < 0 ? lines : [...lines.slice(0, firstOver), `(and ${lines.length - firstOver} more)`]).join('\n');
}

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ODDITIES } from '../../test/support/providers.ts';
import { chat, chunk } from '../../test/support/wires.ts';
import { ChatAssembler } from './chat-stream.ts';

function assemble(events: unknown[]) {
  const assembler = new ChatAssembler();
  for (const event of events) assembler.add(event);
  return assembler.result();
}

const text = fc.string({ unit: 'grapheme', maxLength: 150 });
const answer = fc.record({
  text,
  calls: fc.array(
    fc.record({ tool: fc.constantFrom('view_files', 'write_files'), arguments: fc.record({ content: text }) }),
    { maxLength: 4 },
  ),
});

test.each(Object.keys(ODDITIES))('a stream with %s gives the reply that was meant', (name) => {
  const property = fc.property(answer, (meant) => {
    const { draft, finish, usage } = assemble(ODDITIES[name](chat.stream(meant, 1, 50)));
    expect(draft.text).toBe(meant.text);
    expect(draft.calls.map((call) => ({ tool: call.name, arguments: JSON.parse(call.arguments) }))).toEqual(
      meant.calls,
    );
    expect(finish).toBe('whole');
    expect(usage).toEqual(name === 'no usage' ? null : { input: 50, cacheRead: 25, cacheWrite: 0, output: 100 });
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});

test('a stream that stops early is never taken as finished', () => {
  const property = fc.property(answer, fc.nat(), (meant, cut) => {
    const events = chat.stream(meant, 1, 50);
    expect(assemble(events.slice(0, cut % (events.length - 1))).finish).toBeNull();
  });
  fc.assert(property, { seed: 5 });
});

test('calls may be interleaved', () => {
  const piece = (index: number, fields: object) => chunk({ tool_calls: [{ index, function: fields }] });
  const { draft } = assemble([
    piece(0, { name: 'a' }),
    piece(1, { name: 'b' }),
    piece(0, { arguments: '{}' }),
    piece(1, { arguments: '[]' }),
  ]);
  expect(draft.calls.map((call) => call.name + call.arguments)).toEqual(['a{}', 'b[]']);
});

test('a reply of nothing but reasoning that hits the limit is cut off, with all its reasoning kept', () => {
  const events = [chunk({ reasoning_content: 'One, ' }), chunk({ reasoning_content: 'two' }), chunk({}, 'length')];
  expect(assemble(events)).toMatchObject({
    finish: 'cut-off',
    draft: { reasoning: 'One, two' },
    extra: { reasoning_content: 'One, two' },
  });
});

test('thinking that is billed outside completion_tokens is counted', () => {
  expect(assemble([{ usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 100 } }]).usage?.output).toBe(90);
});

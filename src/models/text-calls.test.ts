import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callsInText } from './text-calls.ts';

const TOOLS = ['edit', 'finish'].map((name) => ({ name, description: '', parameters: {} }));
const json = (text: string, field = 'arguments') => JSON.stringify({ name: 'edit', [field]: { path: 'a.py', text } });
const given = (text: string) => JSON.stringify({ path: 'a.py', text });

const FORMS: Record<string, (text: string) => string> = {
  Hermes: (text) => `<tool_call>\n${json(text)}\n</tool_call>`,
  'Hermes with no closing tag': (text) => `<tool_call>${json(text)}`,
  'Qwen Coder': (text) =>
    `<tool_call>\n<function=edit>\n<parameter=path>\na.py\n</parameter>\n<parameter=text>\n${text}\n</parameter>\n</function>\n</tool_call>`,
  'Llama’s function tag': (text) => `<function=edit>${given(text)}</function>`,
  'Llama’s JSON': (text) => `<|python_tag|>${json(text, 'parameters')}`,
  'Mistral’s list': (text) => `[TOOL_CALLS][${json(text)}]`,
  'Mistral’s arguments': (text) => `[TOOL_CALLS]edit[ARGS]${given(text)}`,
  'LM Studio': (text) => `[TOOL_REQUEST]${json(text)}[END_TOOL_REQUEST]`,
  invoke: (text) =>
    `<function_calls>\n<invoke name="edit">\n<parameter name="path">a.py</parameter>\n<parameter name="text">${text}</parameter>\n</invoke>\n</function_calls>`,
  DeepSeek: (text) =>
    `<｜DSML｜tool_calls><｜DSML｜invoke name="edit"><｜DSML｜parameter name="path" string="true">a.py</｜DSML｜parameter><｜DSML｜parameter name="text" string="true">${text}</｜DSML｜parameter></｜DSML｜invoke></｜DSML｜tool_calls>`,
  GLM: (text) =>
    `<tool_call>edit\n<arg_key>path</arg_key>\n<arg_value>a.py</arg_value>\n<arg_key>text</arg_key>\n<arg_value>${text}</arg_value>\n</tool_call>`,
  'fenced JSON': (text) => `\`\`\`json\n${json(text)}\n\`\`\``,
};

const piece = fc.constantFrom(
  '\n',
  '  ',
  '"',
  '\\',
  '{',
  '}',
  'é',
  '```',
  'x',
  '</parameter>x',
  '<tool_call>',
  json('x'),
);
const content = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));

test.each(Object.entries(FORMS))('%s: calls are read with their text exactly as written', (_, form) => {
  const property = fc.property(content, content, (first, second) => {
    const calls = [first, second].map((text) => ({ id: '', name: 'edit', arguments: given(text) }));
    expect(callsInText(`First this.\n${form(first)}\n${form(second)}\n`, TOOLS)).toEqual({
      text: 'First this.',
      calls,
    });
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

const FINISH = '<tool_call>{"name": "finish", "arguments": {}}</tool_call>';

test.each([
  ['plain words', 'I will edit a.py.'],
  ['a call that breaks off', '<tool_call>{"name": "edit", "arguments": {"path": "a'],
  ['a whole call after a broken one', `<tool_call>{"name": "edit", "arguments": {"path": a}}</tool_call>${FINISH}`],
  ['a broken call after a whole one', `${FINISH}<function=edit><parameter=path>a.py`],
  ['a call that is talked about', `I could send ${FINISH} but it is too early.`],
  ['a call that is taken back', `I could send ${FINISH} but that is wrong. Instead: ${FINISH}`],
  ['a call in quotes', `The form is \`${FINISH}\``],
  ['a call that is only thought of', `<think>Perhaps ${FINISH}</think>`],
  ['JSON that names no tool', '{"name": "my-package", "arguments": {}}'],
])('nothing is run for %s', (_, text) => {
  expect(callsInText(text, TOOLS)).toBeNull();
});

test('a call before the end of thinking whose start the template wrote is not run', () => {
  expect(callsInText(`Perhaps ${FINISH} No.</think>\n${FORMS.Hermes('x')}`, TOOLS)?.calls).toMatchObject([
    { name: 'edit' },
  ]);
});

// HTML forgives everything, so what can be wrong with a page is its template tags and its scripts.
import type { DefaultTreeAdapterTypes as Html } from 'parse5';
import { attempt, lineAt, type Problem } from './problem.ts';
import { scriptProblem } from './scripts.ts';

type PageProblem = Problem & { format: string };

const CLOSERS = { '{{': '}}', '{%': '%}', '{#': '#}' };
/** Those that Jinja, Django and Nunjucks all close. */
const BLOCK_TAG = /^(if|for|block|macro|call|filter|with|autoescape)$/;
const VERBATIM_TAG = /^(raw|verbatim|comment)$/;
const SCRIPT_TYPE = /^(|module|(text|application)\/javascript)$/i;
const JSON_TYPE = /^(importmap|application\/(ld\+)?json)$/i;
const TEMPLATE_MARK = /\{[{%]|<%/;

const blank = (text: string): string => text.replaceAll(/[^\n]/g, '');

/** Tags that are never closed, or closed in the wrong order. What is in them is for the template's own engine to judge. */
function tagProblem(text: string): Problem | null {
  const open: { name: string; at: number }[] = [];
  const problem = (at: number, message: string): Problem => ({ line: lineAt(text, at), message });
  const openers = /\{[{%#]/g;
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const { 0: opener, index: at } = match;
    const closer = CLOSERS[opener as keyof typeof CLOSERS];
    const end = text.indexOf(closer, at + 2);
    // In a style sheet, `{#` may begin a rule.
    if (end < 0 && opener === '{#') continue;
    if (end < 0) return problem(at, `${opener} is never closed with ${closer}`);
    openers.lastIndex = end + 2;
    const name = opener === '{%' ? (/\w+/.exec(text.slice(at, end))?.[0] ?? '') : '';
    if (VERBATIM_TAG.test(name)) {
      const closing = new RegExp(`\\{%[-+\\s]*end${name}`, 'g');
      closing.lastIndex = end;
      if (!closing.test(text)) return problem(at, `{% ${name} %} has no {% end${name} %}`);
      openers.lastIndex = closing.lastIndex;
    } else if (BLOCK_TAG.test(name)) open.push({ name, at });
    else if (name.startsWith('end') && BLOCK_TAG.test(name.slice(3))) {
      const last = open.pop();
      if (last?.name !== name.slice(3))
        return problem(
          at,
          last ? `{% ${name} %} comes where {% end${last.name} %} should` : `{% ${name} %} ends nothing`,
        );
    }
  }
  const last = open.pop();
  return last ? problem(last.at, `{% ${last.name} %} has no {% end${last.name} %}`) : null;
}

/** An EJS template is a program whose statements are the code in its tags. */
async function ejsProblem(text: string): Promise<Problem | null> {
  const [before = '', ...tags] = text.replaceAll('<%%', '').split('<%');
  let program = blank(before);
  for (const tag of tags) {
    const end = tag.indexOf('%>');
    if (end < 0) return { line: lineAt(program, program.length), message: '<% is never closed with %>' };
    const [, mark, code = ''] = /^([=#_-]?)([^]*?)[_-]?$/.exec(tag.slice(0, end)) ?? [];
    const plain = code.replace(/(^|\s)\/\/.*$/, '');
    const isOutput = mark === '=' || mark === '-';
    program += mark === '#' ? blank(code) : isOutput ? `;void [${plain.replace(/;(?=\s*$)/, '')}];` : `${plain} `;
    program += (isOutput || /[{}:]\s*$/.test(plain) || mark === '#' ? '' : ';') + blank(tag.slice(end));
  }
  return scriptProblem(`async function render() {${program}}`, 'template.js');
}

async function inlineProblem(text: string, isTemplate: boolean): Promise<PageProblem | null> {
  const { parse } = await import('parse5');
  const nodes: Html.Node[] = [parse(text, { sourceCodeLocationInfo: true })];
  for (const node of nodes) {
    if ('childNodes' in node) for (const child of node.childNodes) nodes.push(child);
    if (!('attrs' in node)) continue;
    const type = node.attrs.find(({ name }) => name === 'type')?.value.trim() ?? '';
    const [content] = node.tagName === 'script' ? node.childNodes : [];
    const scripts = node.attrs
      .filter(({ name }) => /^on[a-z]{3,}$/.test(name) && !node.tagName.includes('-'))
      .map(({ name, value }) => ({ code: value, type: '', at: node.sourceCodeLocation?.attrs?.[name] }));
    if (content && 'value' in content)
      scripts.push({ code: content.value, type, at: content.sourceCodeLocation ?? undefined });
    for (const { code: written, type: given, at } of scripts) {
      const isJson = JSON_TYPE.test(given);
      const hasTags = isTemplate && TEMPLATE_MARK.test(written);
      // What a tag prints is taken for one value. Where tags choose between texts, there is no one script to parse.
      const code = hasTags
        ? written.replaceAll(/\{\{[^]*?\}\}|<%[=-][^]*?%>/g, (tag, at: number) => `_${at}${blank(tag)}`)
        : written;
      if (hasTags && (isJson || /\{[%#]|<%/.test(code) || /^\s*_\d+\s*$/m.test(code))) continue;
      const problem = isJson
        ? await attempt(() => JSON.parse(code))
        : SCRIPT_TYPE.test(given)
          ? await scriptProblem(code, 'inline.js')
          : null;
      if (problem)
        return { ...problem, line: (at?.startLine ?? 1) + problem.line - 1, format: isJson ? 'JSON' : 'JavaScript' };
    }
  }
  return null;
}

export async function pageProblem(text: string, path: string): Promise<PageProblem | null> {
  const isEjs = /\.ejs$/i.test(path) || /<%[=-]/.test(text);
  const hasTags = !isEjs && (/\.(jinja2?|j2|njk)$|(^|\/)templates\//i.test(path) || /\{%[-+ ]/.test(text));
  const problem = /\.ejs$/i.test(path) ? await ejsProblem(text) : hasTags ? tagProblem(text) : null;
  if (problem) return { ...problem, format: 'as a template' };
  return /\.(html?|ejs|njk)\b/i.test(path) ? inlineProblem(text, isEjs || hasTags || /\bviews\//.test(path)) : null;
}

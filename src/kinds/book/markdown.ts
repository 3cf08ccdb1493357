// A model's Markdown as elements that are safe in the page and valid in an EPUB. Its own HTML stays text.
import DOMPurify from 'dompurify';
import { Marked, type TokenizerAndRendererExtension } from 'marked';
import { TOO_DEEP } from '../../util/markdown-depth.ts';
import { GATHERED_LABEL } from './footnotes.ts';

// eslint-disable-next-line no-control-regex -- these are the characters that XML cannot hold
const NOT_IN_XML = /[\x00-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/g;
const TAGS =
  'h1 h2 h3 h4 h5 h6 p br hr em strong del a code pre blockquote ul ol li table thead tbody tr th td sup aside';

export function escapeXml(text: string): string {
  return text.replaceAll(NOT_IN_XML, '').replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const NOTE_MARK = new RegExp(String.raw`^\[\^(?<id>${GATHERED_LABEL})\]`);
const NOTE = new RegExp(String.raw`${NOTE_MARK.source}: ?(?<body>.*(?:\n+ {4}.*)*)`);
const EPUB = 'http://www.idpf.org/2007/ops';

const noteMark: TokenizerAndRendererExtension = {
  name: 'noteMark',
  level: 'inline',
  tokenizer(source) {
    const { 0: raw, groups } = NOTE_MARK.exec(source) ?? {};
    return raw === undefined ? undefined : { type: 'noteMark', raw, ...groups };
  },
  renderer: ({ id, number }) => `<sup><a role="doc-noteref" href="#${String(id)}">${String(number)}</a></sup>`,
};

const note: TokenizerAndRendererExtension = {
  name: 'note',
  level: 'block',
  tokenizer(source) {
    const { 0: raw, groups: { id, number = '', body = '' } = {} } = NOTE.exec(source) ?? {};
    if (raw === undefined) return undefined;
    return { type: 'note', raw, id, tokens: this.lexer.blockTokens(`${number}\\. ${body.replaceAll(/^ {4}/gm, '')}`) };
  },
  renderer({ id, tokens = [] }) {
    return `<aside role="doc-footnote" id="${String(id)}">${this.parser.parse(tokens)}</aside>`;
  },
};

const marked = new Marked({
  extensions: [noteMark, note],
  tokenizer: {
    // Taking no HTML at all leaves it as the text that it is.
    html: () => undefined,
    tag: () => undefined,
    // One tilde means “about” or “to”. False leaves two of them to Marked.
    del: (source) => (source.startsWith('~~') ? false : undefined),
  },
  renderer: {
    image: ({ text }) => escapeXml(text),
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      const url = /^https?:\/\//i.test(href) ? URL.parse(href) : null;
      // An EPUB may hold only addresses that are strictly valid.
      const isPlain =
        url !== null && /^(?:[\w!#$&'()*+,./:;=?@~-]|%[\da-f]{2})+$/i.test(url.href) && !/#.*#/.test(url.href);
      return isPlain ? `<a href="${escapeXml(url.href)}">${words}</a>` : words;
    },
  },
});

export function renderMarkdown(markdown: string): DocumentFragment {
  const text = markdown.replaceAll(NOT_IN_XML, '');
  const html = TOO_DEEP.test(text) ? `<pre>${escapeXml(text)}</pre>` : marked.parse(text, { async: false });
  const fragment = DOMPurify.sanitize(html, {
    ALLOWED_TAGS: TAGS.split(' '),
    ALLOWED_ATTR: ['href', 'start', 'id', 'role'],
    RETURN_DOM_FRAGMENT: true,
  });
  // A note is not there if a fence before it was never closed.
  for (const mark of fragment?.querySelectorAll('[role=doc-noteref]') ?? [])
    if (!fragment?.querySelector(mark.getAttribute('href') ?? '')) mark.replaceWith(mark.textContent);
  return fragment ?? new DocumentFragment();
}

/** For XHTML. A character reference may have brought back what XML cannot hold. */
export function markdownAsXml(markdown: string): string {
  const section = document.createElement('section');
  section.append(renderMarkdown(markdown));
  // By this a reading system shows a note in a pop-up.
  for (const each of section.querySelectorAll('[role]'))
    each.setAttributeNS(EPUB, 'epub:type', each.role?.replace('doc-', '') ?? '');
  return new XMLSerializer().serializeToString(section).replaceAll(NOT_IN_XML, '');
}

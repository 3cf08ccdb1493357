// A model's Markdown as elements that are safe in the page and valid in an EPUB. Its own HTML stays text.
import DOMPurify from 'dompurify';
import { Marked } from 'marked';
import { TOO_DEEP } from '../../util/markdown-depth.ts';

// eslint-disable-next-line no-control-regex -- these are the characters that XML cannot hold
const NOT_IN_XML = /[\x00-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/g;
const TAGS = 'h1 h2 h3 h4 h5 h6 p br hr em strong del a code pre blockquote ul ol li table thead tbody tr th td';

export function escapeXml(text: string): string {
  return text.replaceAll(NOT_IN_XML, '').replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const marked = new Marked({
  // Taking no HTML at all leaves it as the text that it is.
  tokenizer: { html: () => undefined, tag: () => undefined },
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
    ALLOWED_ATTR: ['href', 'start'],
    RETURN_DOM_FRAGMENT: true,
  });
  return fragment ?? new DocumentFragment();
}

/** For XHTML. A character reference may have brought back what XML cannot hold. */
export function markdownAsXml(markdown: string): string {
  const section = document.createElement('section');
  section.append(renderMarkdown(markdown));
  return new XMLSerializer().serializeToString(section).replaceAll(NOT_IN_XML, '');
}

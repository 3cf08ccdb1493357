// A book as EPUB 3.
import { strToU8, zipSync } from 'fflate';
import type { Book } from './book.ts';
import { partsWithNotes } from './footnotes.ts';
import { bookAsMarkdown } from './manuscript.ts';
import { hashOf } from '../../run/hash.ts';
import { escapeXml, markdownAsXml, renderMarkdown } from './markdown.ts';

const XML = '<?xml version="1.0" encoding="UTF-8"?>\n';

const CONTAINER = `${XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>`;

const STYLE = `body { line-height: 1.5; }
h1 { margin: 2em 0 1em; }
blockquote { font-style: italic; }
aside { font-size: 0.9em; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; }
th, td { padding: 0.2em 0.6em; border: 1px solid gray; }`;

const plainTitle = (markdown: string | null, otherwise: string): string =>
  escapeXml(renderMarkdown(`# ${markdown ?? ''}`).textContent.trim() || otherwise);

export function writeEpub(book: Book, modified = new Date()): Uint8Array<ArrayBuffer> {
  if (book.chapters.length === 0) throw new Error('The book has no chapter yet.');
  const [title, language] = [plainTitle(book.title, 'Untitled'), book.language ?? 'und'];
  const page = (name: string, body: string): string => `${XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="${language}" xml:lang="${language}">
<head><title>${name}</title><link rel="stylesheet" href="style.css"/></head>
<body>${body}</body>
</html>`;
  const chapters = partsWithNotes(book).map(({ id, number, title: name, text }, index) => ({
    id: number === null ? `part-${index + 1}` : id,
    name: plainTitle(name, number === null ? 'Untitled' : `Chapter ${number}`),
    body: markdownAsXml(text),
  }));
  const contents = chapters.map(({ id, name }) => `<li><a href="${id}.xhtml">${name}</a></li>`).join('\n');
  const ids = ['contents', ...chapters.map(({ id }) => id)];
  const item = (id: string): string =>
    `<item id="${id}" href="${id}.xhtml" media-type="application/xhtml+xml"${id === 'contents' ? ' properties="nav"' : ''}/>`;

  const files = {
    'META-INF/container.xml': CONTAINER,
    'book/package.opf': `${XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">urn:sha256:${hashOf(bookAsMarkdown(book))}</dc:identifier>
<dc:title>${title}</dc:title>
<dc:language>${language}</dc:language>
<meta property="dcterms:modified">${modified.toISOString().replace(/\.\d+/, '')}</meta>
</metadata>
<manifest>
<item id="style" href="style.css" media-type="text/css"/>
${ids.map(item).join('\n')}
</manifest>
<spine>${ids.map((id) => `<itemref idref="${id}"/>`).join('')}</spine>
</package>`,
    'book/style.css': STYLE,
    'book/contents.xhtml': page(title, `<nav epub:type="toc"><h1>${title}</h1><ol>\n${contents}\n</ol></nav>`),
    ...Object.fromEntries(chapters.map(({ id, name, body }) => [`book/${id}.xhtml`, page(name, body)])),
  };
  return zipSync({
    // Readers find this at a fixed place, so it comes first and is not compressed.
    mimetype: [strToU8('application/epub+zip'), { level: 0 }],
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])),
  });
}

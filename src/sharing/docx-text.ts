// A Word document as Markdown. Its headings, numbers and tables are kept, since requirements are told apart by them.
import { unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { parseFragment, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { TooLarge } from './limits.ts';

const MAX_XML_BYTES = 50e6;

const childrenOf = (node: Tree.Node): Tree.ChildNode[] => ('childNodes' in node ? node.childNodes : []);
const textIn = (node: Tree.Node): string => childrenOf(node).map(markdownOf).join('');

function listOf(node: Tree.Node): string {
  const items = childrenOf(node).map((item, index) => {
    const mark = node.nodeName === 'ol' ? `${index + 1}. ` : '- ';
    return (
      mark +
      textIn(item)
        .trim()
        .replaceAll(/\n+/g, `\n${' '.repeat(mark.length)}`)
    );
  });
  return `\n${items.join('\n')}\n\n`;
}

function markdownOf(node: Tree.ChildNode): string {
  if ('value' in node) return node.value;
  const level = /^h(\d)$/.exec(node.nodeName)?.[1];
  if (level) return `${'#'.repeat(Number(level))} ${textIn(node)}\n\n`;
  switch (node.nodeName) {
    case 'ol':
    case 'ul':
      return listOf(node);
    case 'tr':
      return `| ${childrenOf(node)
        .map((cell) => textIn(cell).trim().replaceAll(/\n+/g, ' '))
        .join(' | ')} |\n`;
    case 'p':
    case 'table':
      return `${textIn(node)}\n\n`;
    case 'br':
      return '\n';
    case 's':
      return `~~${textIn(node)}~~`;
    default:
      return textIn(node);
  }
}

async function htmlOf(bytes: Uint8Array): Promise<string> {
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/i.test(name) && (size += originalSize) > MAX_XML_BYTES)
        throw new TooLarge('Unpacked, its text', MAX_XML_BYTES);
      return false;
    },
  });
  const { buffer } = new Uint8Array(bytes);
  // Its build for browsers takes the first name, and that for Node the second.
  const input = { arrayBuffer: buffer, buffer };
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  return (await mammoth.convertToHtml(input, { convertImage, includeEmbeddedStyleMap: false })).value;
}

export async function textOfDocx(bytes: Uint8Array): Promise<string> {
  const html = await htmlOf(bytes).catch((cause: unknown) => {
    if (cause instanceof TooLarge) throw cause;
    throw new Error(
      'The spec is not a Word document, or is a damaged one. Save it as .docx, PDF or text, or paste its text.',
      { cause },
    );
  });
  const text = textIn(parseFragment(html)).replaceAll(/\n{3,}/g, '\n\n');
  if (!text.trim())
    throw new Error('The document holds no text, and its pictures cannot be read. Type or paste the spec.');
  return text;
}

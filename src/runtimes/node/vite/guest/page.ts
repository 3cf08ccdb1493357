// An HTML page as the entry of a build.
import MagicString from 'magic-string';
import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';

const ELSEWHERE = /^([a-z][a-z+]*:|\/\/|#|$)/i;

export interface Page {
  /** Its own modules and stylesheets, in order. One that is written in the page has a text, at its own line. */
  entries: { address: string; line: number; text?: string }[];
  /** Its other addresses, such as those of images. */
  assets: string[];
  /** The page with these tags in place of its entries. */
  withTags(tags: string): string;
}

function elementsIn(parent: Tree.ParentNode): Tree.Element[] {
  return parent.childNodes.flatMap((node) => ('tagName' in node ? [node, ...elementsIn(node)] : []));
}

/** `isPublic` tells the addresses that are served as they are. */
export function readPage(html: string, isPublic: (address: string) => boolean): Page {
  const [edited, page] = [new MagicString(html), { entries: [], assets: [] } as Omit<Page, 'withTags'>];
  let place: number | undefined;
  for (const { tagName, attrs, childNodes, sourceCodeLocation: at } of elementsIn(
    parse(html, { sourceCodeLocationInfo: true }),
  )) {
    const attribute = (name: string): string | undefined => attrs.find((each) => each.name === name)?.value;
    const address = attribute(tagName === 'link' ? 'href' : 'src');
    if (!at || (address !== undefined && (ELSEWHERE.test(address) || isPublic(address)))) continue;
    const isEntry =
      tagName === 'script' ? attribute('type') === 'module' : tagName === 'link' && attribute('rel') === 'stylesheet';
    if (!isEntry) {
      if (address !== undefined) page.assets.push(address);
      continue;
    }
    const [line, [inside]] = [at.startTag?.endLine ?? at.startLine, childNodes];
    const text = '\n'.repeat(line - 1) + (inside && 'value' in inside ? inside.value : '');
    page.entries.push(
      address === undefined ? { address: '', line, text } : { address: address.replace(/^(?![./])/, './'), line },
    );
    // Lines stay where they were, for the errors of the page's other scripts.
    edited.update(at.startOffset, at.endOffset, html.slice(at.startOffset, at.endOffset).replaceAll(/[^\n]/g, ''));
    place ??= at.startOffset;
  }
  return { ...page, withTags: (tags) => edited.appendLeft(place ?? 0, tags).toString() };
}

// Text that was damaged on its way out of the model.
import { isProse } from '../layout.ts';

const MARKUP = /\.(html?|xml|svg|ejs|jinja2?|j2|vue|svelte|[jt]sx)$/i;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`/g;
const REGEX = /\/[^/\s]*\/[gimsuy]*[,.;)]/g;

const countOf = (text: string, part: string): number => text.split(part).length - 1;

function isFenced(path: string, text: string): boolean {
  const [first = '', ...rest] = text.split('\n');
  const [, fence, language = ''] = /^(`{3,}|~{3,})\s*([\w+#.-]*)\s*$/.exec(first) ?? [];
  if (fence === undefined) return false;
  if (!isProse(path) && !/\.(txt|mdx)$/i.test(path)) return true;
  // A document may begin with an example, and end with another.
  const isOneBlock = !rest.slice(0, -1).some((line) => line.startsWith(fence));
  return rest.pop()?.trim() === fence && (isOneBlock || /^(markdown|md)$/i.test(language));
}

/** Why this cannot be what was meant, or null. */
export function whyMangled(path: string, given: string): string | null {
  const text = given.trim();
  if (isFenced(path, text)) return 'the whole file is wrapped in a Markdown fence. Send it without the ``` lines';
  const isOneLine = !text.includes('\n') && text.includes('\\n');
  if (isOneLine && countOf(text.replaceAll(STRING, '').replaceAll(REGEX, ''), '\\n') >= 2)
    return 'the file is one line, with \\n written out where its line breaks belong. Escape each line break only once';
  const isEscaped = !/<[a-z!?/]/i.test(text) && (text.match(/&lt;[a-z!?/]/gi)?.length ?? 0) >= 2;
  if (isEscaped && (MARKUP.test(path) || text.startsWith('&lt;')) && !isProse(path) && !/\.txt$/i.test(path))
    return 'its tags are written as entities, such as &lt;div&gt;. Send < and > as they are';
  return null;
}

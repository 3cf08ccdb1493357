// A writer who gives a cat the wrong colour in the last chapter, and a reviewer who knows only what it is shown.
import { call, complete, edit, instructionOf, view, write, type Asked, type ModelScript } from './script.ts';

export const WRONG = 'The cat is white.';
const RIGHT = 'The cat is black.';

const pathOf = (number: number) => `chapters/${String(number).padStart(2, '0')}-day.md`;

function chapter(number: number, last: number): string {
  const paragraphs = Array.from(
    { length: 18 },
    (_, index) =>
      `On day ${number}, at bell ${index + 1}, the keeper climbed the stairs & trimmed the wick. She wrote down the wind, the height of the swell and the name of each boat that passed, and *nobody* came to read it.`,
  );
  const cat = number === 1 ? RIGHT : number === last ? WRONG : '';
  return `# Day ${number}\n\n${paragraphs.join('\n\n')}\n\n${cat}\n`;
}

function review({ turns }: Asked) {
  const [earlier, passage] = turns[0].text.split('<passage');
  const [known, stated] = [earlier, passage].map((text) => /The cat is \w+\./.exec(text)?.[0]);
  const bells = [...passage.matchAll(/On day \d+, at bell \d+/g)].map(([when]) => `${when} she trimmed the wick.`);
  const conflicts = known && stated && known !== stated;
  return call('submit_review', {
    facts: [...bells, ...(stated ? [stated] : [])],
    contradictions: conflicts ? [{ quote: stated, reason: `Chapter 1 says: ${known}` }] : [],
  });
}

export function bookModel(chapters: number, extra = ''): ModelScript {
  const numbers = Array.from({ length: chapters }, (_, index) => index + 1);
  const outline = `# The Keeper\n\nLanguage: en\n\n${numbers.map((number) => `## ${number}. Day ${number}\n`).join('\n')}`;
  return (asked) => {
    if (asked.tools.includes('submit_review')) return review(asked);
    if (asked.tools.includes('submit_plan'))
      return call('submit_plan', { instructions: ['Outline.', ...numbers.map((number) => `Write day ${number}.`)] });
    const number = instructionOf(asked) - 1;
    const heard = asked.turns.at(-1)!.text;
    if (asked.tools.length === 0) return { text: 'The chapter is written.' };
    if (heard.includes(`Chapter 1 says: ${RIGHT}`) && asked.turns.length > 1)
      return { calls: [...call('search_files', { pattern: 'cat is' }).calls!, ...view(pathOf(number)).calls!] };
    if (heard.includes(WRONG)) return edit(pathOf(number), WRONG, RIGHT);
    if (asked.turns.length > 1 || heard.includes('earlier context')) return complete();
    if (number === 0) return write({ 'outline.md': outline });
    return write({ [pathOf(number)]: chapter(number, chapters) + (number === 2 ? extra : '') });
  };
}

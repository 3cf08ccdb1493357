// What a document shows.
import { generateAriaTree, renderAriaTree } from 'ivya/aria';
import { isElementVisible } from 'ivya/utils';
import type { Looked } from '../../messages.ts';
import type { Bridge } from '../bridge.ts';
import { describeElement } from './find.ts';

const MAX_OUTLINE = 20_000;
const MAX_LINKS = 200;
const WITHOUT_TEXT = 'img, svg, canvas, video, audio, iframe, input, button, select, textarea';

/** The outermost things that make the page scroll sideways. */
function overflowing(): string[] {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth + 1) return [];
  const reachOf = (element: Element): number => element.getBoundingClientRect().right + scrollX;
  const isOver = (element: Element | null): boolean => element !== null && reachOf(element) > clientWidth + 1;
  const outermost = [...document.body.querySelectorAll('*')].filter(
    (each) => isOver(each) && !isOver(each.parentElement),
  );
  const named = outermost.slice(0, 5).map((each) => `${describeElement(each)} reaches ${Math.round(reachOf(each))}.`);
  return [`The page is ${scrollWidth} pixels wide in a window of ${clientWidth}.`, ...named];
}

export function look(bridge: Bridge): Looked {
  const links = [...document.querySelectorAll<HTMLAnchorElement>('a[href]:not([download])')].flatMap(
    ({ href, hash }) => {
      const path = bridge.pathOf(href);
      // Only a router's fragment is another page.
      return path === null ? [] : path + (/^#!?\//.test(hash) ? hash : '');
    },
  );
  return {
    outline: renderAriaTree(generateAriaTree(document.body)).slice(0, MAX_OUTLINE),
    overflow: overflowing(),
    links: [...new Set(links)].slice(0, MAX_LINKS),
    isEmpty:
      document.body.innerText.trim() === '' &&
      ![...document.body.querySelectorAll(WITHOUT_TEXT)].some(isElementVisible),
  };
}

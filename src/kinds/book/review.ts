// One model call that reads a passage of a book against the outline and the facts noted from earlier passages.
import type { RunEvent } from '../../run/events.ts';
import { review, type Review } from '../../run/review.ts';
import type { Brief, Message, Reply } from '../../run/messages.ts';
import type { RunState } from '../../run/state.ts';
import { sendRequest } from '../../machine/ask.ts';
import type { Environment } from '../../machine/environment.ts';
import { haltBeforeRequest } from '../../machine/stops.ts';
import { briefTokens, clip, countTokens, messageTokens } from '../../machine/tokens.ts';
import { jsonSchemaOf } from '../../machine/tools/tool.ts';
import { windowOf } from '../../machine/window.ts';

const MAX_UNREAD = 3;
const MAX_FACT_LENGTH = 400;
const MAX_REPLY_ROOM = 16_000;
/** For the headings between the parts of the request. */
const FRAME_TOKENS = 80;
const TOOL = 'submit_review';

const BRIEF: Brief = {
  system: `You check one passage of a book for consistency with its outline and with facts from the text before it. Answer by calling ${TOOL}.
- facts: up to 15 short statements, each clear on its own, that this passage establishes and later text must respect: names, relations, dates, places, quantities, events and definitions.
- contradictions: only where the passage cannot be true together with the outline, an earlier fact or itself. Quote the passage exactly, and say what it conflicts with and where. Style, omissions and changes that the text explains are not contradictions. Usually there are none.`,
  tools: [{ name: TOOL, description: 'Submit the review.', parameters: jsonSchemaOf(review) }],
};

export interface Passage {
  key: string;
  path: string;
  chapter: number;
  text: string;
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu));

/** All the facts if they fit, and else those that share the rarest words with the passage. Either way in order. */
export function factsThatFit(facts: readonly string[], passage: string, budget: number): string[] {
  const present = wordsOf(passage);
  const shared = facts.map((fact) => [...wordsOf(fact)].filter((word) => present.has(word)));
  const uses = new Map<string, number>();
  for (const word of shared.flat()) uses.set(word, (uses.get(word) ?? 0) + 1);
  const scores = shared.map((words) => words.reduce((sum, word) => sum + 1 / (uses.get(word) ?? 1), 0));
  const ranked = [...facts.keys()].sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  let left = budget;
  const kept = new Set(ranked.filter((index) => left > 0 && (left -= countTokens(facts[index] ?? '') + 1) >= 0));
  return facts.filter((_, index) => kept.has(index));
}

function reviewIn({ calls, cutOff }: Reply): Review | null {
  try {
    const call = cutOff ? undefined : calls.find(({ name }) => name === TOOL);
    return review.parse(JSON.parse(call?.arguments ?? ''));
  } catch {
    return null;
  }
}

export async function reviewPassage(
  { key, path, chapter, text }: Passage,
  outline: string,
  earlier: Passage[],
  state: RunState,
  environment: Environment,
): Promise<RunEvent[]> {
  const halt = haltBeforeRequest(state);
  if (halt) return [{ type: 'halted', ...halt }];
  if (state.unreadReviews >= MAX_UNREAD) {
    const message = `The review of ${path} could not be read, ${MAX_UNREAD} times running, so it is not checked. Resume to ask again, or try another model.`;
    return [{ type: 'halted', reason: 'stuck', fault: 'no-tools', message }];
  }

  const free = windowOf(state) - briefTokens(BRIEF) - countTokens(text) - FRAME_TOKENS;
  const shownOutline = clip(outline, Math.floor(free / 3));
  const factRoom = free - countTokens(shownOutline) - Math.min(Math.floor(free / 3), MAX_REPLY_ROOM);
  const facts = earlier.flatMap((passage) =>
    (state.reviews.get(passage.key)?.facts ?? []).map(
      (fact) => `- ch. ${passage.chapter}: ${fact.slice(0, MAX_FACT_LENGTH).toWellFormed()}`,
    ),
  );
  const request = [
    `<outline>\n${shownOutline}\n</outline>`,
    `<earlier-facts>\n${factsThatFit(facts, text, factRoom).join('\n')}\n</earlier-facts>`,
    `<passage chapter="${chapter}">\n${text}\n</passage>`,
    ...(state.unreadReviews > 0 ? [`Your last answer could not be read. Call ${TOOL} once, with fewer facts.`] : []),
  ].join('\n\n');

  const message: Message = { role: 'user', text: request };
  const estimate = briefTokens(BRIEF) + messageTokens(message);
  const limits = { maxOutput: windowOf(state) - estimate, stallSeconds: state.settings.stallSeconds };
  const asked = { ...BRIEF, messages: [message], mayCall: true, temperature: null, ...limits };
  const events = await sendRequest(state, environment, { request: asked, estimate }, (response) => [
    { type: 'reviewed', key, path, request, ...response, review: reviewIn(response.reply) },
  ]);
  // A summary cannot shorten this request, as it would a context.
  return events.map((event) =>
    event.type === 'faulted' && event.kind === 'overflow' && event.window === undefined
      ? { type: 'halted', reason: 'error', fault: 'overflow', message: `${event.message} Set a smaller window.` }
      : event,
  );
}

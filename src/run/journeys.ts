// A journey is a list of steps with an expectation, kept as a file and replayed in every check.
import { z } from 'zod';
import { messageOf } from '../util/message-of.ts';
import { plainTextOf } from '../util/text-of.ts';
import { isExpectation, steps } from './browsing.ts';

export const JOURNEYS = 'journeys';

const journey = z.object({
  name: z.string().trim().min(1),
  steps: steps.refine((all) => all.some(isExpectation), 'a journey needs an expect or expect_absent step'),
});
export type Journey = z.infer<typeof journey>;

export const isJourney = (path: string): boolean => /^(journeys|acceptance)\/[^/]+\.journey\.json$/.test(path);

export function journeyPath(name: string, folder = JOURNEYS): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['journey'];
  return `${folder}/${Array.from(words.join('-')).slice(0, 60).join('')}.journey.json`;
}

/** A line for each step, so that a change shows well in a diff. */
export function writeJourney({ name, steps: all }: Journey): string {
  const lines = all.map((step) => `    ${JSON.stringify(step)}`).join(',\n');
  return `{\n  "name": ${JSON.stringify(name)},\n  "steps": [\n${lines}\n  ]\n}\n`;
}

/** Gives what is wrong with a text that is no journey. */
export function readJourney(text: string): Journey | string {
  try {
    const parsed = journey.safeParse(JSON.parse(plainTextOf(text)));
    return parsed.success ? parsed.data : z.prettifyError(parsed.error).replaceAll(/\s+/g, ' ');
  } catch (error) {
    return messageOf(error);
  }
}

export function lineOfStep(text: string, index: number): number {
  return text.slice(0, [...text.matchAll(/"action"\s*:/g)][index]?.index ?? 0).split('\n').length;
}

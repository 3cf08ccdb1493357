// Takes steps in a hidden preview.
import type { z } from 'zod';
import type { AppProblem, Step } from '../../run/browsing.ts';
import { sleep } from '../../util/sleep.ts';
import { acted, looked } from './from-document.ts';
import type { Command, Looked } from './messages.ts';
import { REPLACED, type Preview } from './preview.ts';

/** As long as Playwright waits. */
const PATIENCE_MS = 5000;
const EMPTY_MS = 2500;
const RETRY_MS = 50;
const MAX_PAGES = 20;

/** Addresses that differ only in their numbers are mostly one page. */
const patternOf = (url: string): string => url.replaceAll(/\d+/g, '0').replaceAll(/=[^&#]*/g, '=');

const noHome = (url: string, status: number): AppProblem => ({
  kind: 'home',
  message: `${url} answers ${status}, so no page was opened. Give the app a home page, or save a journey.`,
  isUnsupported: true,
});

export class Visitor {
  constructor(
    private readonly preview: Preview,
    private readonly setWidth: (pixels: number) => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Gives why the step could not be taken, or null. */
  async take(step: Step): Promise<string | null> {
    const { action, path = '/', width = 0 } = step;
    if (action === 'open') this.preview.go(path);
    else if (action === 'reload') this.preview.go(this.preview.url, true);
    else if (action === 'width') this.setWidth(width);
    else {
      const outcome = await this.#until(
        PATIENCE_MS,
        () => this.#act(step),
        (each) => !each?.mayPass,
      );
      if (outcome) return outcome.why;
    }
    if (action === 'width') await sleep(RETRY_MS * 2, this.signal);
    if (!action.startsWith('expect')) await this.#settle();
    return null;
  }

  look(): Promise<Looked> {
    return this.#ask({ type: 'look' }, looked);
  }

  /** Opens the home page, and each page that a link leads to. */
  async followLinks(start: string, report: (problem: AppProblem) => void): Promise<void> {
    const pages = new Map([[patternOf(start), { url: start, from: '' }]]);
    for (const { url, from } of pages.values()) {
      await this.take({ action: 'open', path: url });
      const { status } = this.preview;
      // It sent a file, or led to a page that has been seen.
      if (from && patternOf(this.preview.url) !== patternOf(url) && pages.has(patternOf(this.preview.url))) continue;
      if (from && status === 404)
        report({ kind: 'link', message: `The link from ${from} to ${url} leads nowhere (404).` });
      if (!from && status >= 400 && status < 500) report(noHome(url, status));
      if (status >= 400) continue;
      const { links, isEmpty } = await this.#until(
        EMPTY_MS,
        () => this.look(),
        (page) => !page.isEmpty,
      );
      if (isEmpty)
        report({
          kind: 'empty',
          message: `The page ${url} is empty.`,
          ...(this.preview.isIncomplete && { isUnsupported: true }),
        });
      for (const link of links)
        if (pages.size < MAX_PAGES && !pages.has(patternOf(link))) pages.set(patternOf(link), { url: link, from: url });
    }
  }

  async #act(step: Step): Promise<z.infer<typeof acted>> {
    await this.preview.arrived();
    const answer = await this.preview.ask({ type: 'act', step });
    // What was done has led to another document. An expectation is put to that one.
    if (answer === REPLACED)
      return step.action.startsWith('expect') ? { why: 'the page keeps changing', mayPass: true } : null;
    return acted.parse(answer);
  }

  /** An action may start a request, whose answer may lead to another document. */
  async #settle(): Promise<void> {
    for (let before; before !== this.preview.navigations;) {
      this.signal.throwIfAborted();
      await this.preview.arrived();
      before = this.preview.navigations;
      await this.preview.ask({ type: 'settle' });
    }
  }

  async #ask<Answer>(command: Command, schema: z.ZodType<Answer>): Promise<Answer> {
    for (;;) {
      await this.preview.arrived();
      const answer = await this.preview.ask(command);
      if (answer !== REPLACED) return schema.parse(answer);
      await sleep(RETRY_MS, this.signal);
    }
  }

  async #until<Answer>(
    ms: number,
    attempt: () => Promise<Answer>,
    isFinal: (answer: Answer) => boolean,
  ): Promise<Answer> {
    for (const deadline = performance.now() + ms; ;) {
      // The last try begins after the deadline, however seldom a tab in the background is woken.
      const isLast = performance.now() > deadline;
      const answer = await attempt();
      if (isFinal(answer) || isLast) return answer;
      await sleep(RETRY_MS, this.signal);
    }
  }
}

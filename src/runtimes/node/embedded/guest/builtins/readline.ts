// readline for input that is not a terminal, which no stream here is.
import type { Readable, Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { nodeError } from '../../../modules/errors.ts';
import { abortError } from '../errors.ts';
import { refuse } from '../missing.ts';
import { EventEmitter } from './events.ts';

interface Options {
  input: Readable;
  output?: Writable | undefined;
  prompt?: string;
  terminal?: boolean;
  signal?: AbortSignal;
}

type Answer = (line: string) => void;

class Lines extends EventEmitter {
  readonly input: Readable;
  readonly output: Writable | undefined;
  readonly terminal = false;
  closed = false;
  paused = false;
  #prompt: string;
  #answer: Answer | null = null;
  #unfinished = '';
  #endedWithReturn = false;
  readonly #decoder = new StringDecoder('utf8');

  constructor(first: Options | Readable, output?: Writable) {
    super();
    const options = 'input' in first ? first : { input: first, output };
    if (options.terminal) refuse('readline with terminal: true');
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? '> ';
    const onData = (chunk: string | Buffer): void => this.write(chunk);
    const onError = (error: Error): boolean => this.emit('error', error);
    const onEnd = (): void => {
      if (this.#unfinished) this.emit('line', this.#unfinished);
      this.close();
    };
    this.input.on('data', onData).on('error', onError).on('end', onEnd);
    this.once('close', () => this.input.off('data', onData).off('error', onError).off('end', onEnd));
    options.signal?.addEventListener('abort', () => this.close());
    this.input.resume();
  }

  write(chunk: string | Buffer): void {
    const text = typeof chunk === 'string' ? chunk : this.#decoder.write(chunk);
    const lines = (this.#endedWithReturn ? text.replace(/^\n/, '') : text).split(/\r\n|[\r\n]/);
    this.#endedWithReturn = text.endsWith('\r');
    lines[0] = this.#unfinished + (lines[0] ?? '');
    this.#unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const answer = this.#answer;
      this.#answer = null;
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  protected ask(query: string, answer: Answer, signal?: AbortSignal): void {
    if (this.closed) throw nodeError('ERR_USE_AFTER_CLOSE', 'readline was closed');
    this.#answer ??= answer;
    signal?.addEventListener('abort', () => this.#answer === answer && (this.#answer = null));
    this.resume();
    this.output?.write(query);
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  prompt(): void {
    this.resume();
    this.output?.write(this.#prompt);
  }

  pause(): this {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume(): this {
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.asyncIterator](): AsyncGenerator {
    const events = EventEmitter.on(this, 'line', { close: ['close'] });
    return (async function* () {
      for await (const [line] of events) yield line;
    })();
  }
}

class Interface extends Lines {
  question(query: string, ...rest: [Answer] | [{ signal?: AbortSignal }, Answer]): void {
    if (rest.length === 1) this.ask(query, rest[0]);
    else this.ask(query, rest[1], rest[0].signal);
  }
}

class PromisingInterface extends Lines {
  question(query: string, { signal }: { signal?: AbortSignal } = {}): Promise<string> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw abortError(signal);
      signal?.addEventListener('abort', () => reject(abortError(signal)));
      this.ask(query, resolve, signal);
    });
  }
}

export const readline = {
  Interface,
  createInterface: (...args: ConstructorParameters<typeof Lines>) => new Interface(...args),
  promises: {
    Interface: PromisingInterface,
    createInterface: (...args: ConstructorParameters<typeof Lines>) => new PromisingInterface(...args),
  },
};

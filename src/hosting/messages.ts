// What a page may ask of the service worker. Addresses are relative to the page.
export interface SavedState {
  files: { url: string; bytes: number; isSaved: boolean }[];
  wantsEverything: boolean;
}

export type SaveFailure = 'no-room' | 'no-download';

export interface Questions {
  state(): Promise<SavedState>;
  /** Addresses that are not of the worker's release are passed over. */
  save(urls: string[]): Promise<SaveFailure | null>;
  /** The shell stays. */
  remove(urls: string[]): Promise<void>;
  wantEverything(isWanted: boolean): Promise<void>;
}

export interface Question {
  name: keyof Questions;
  values: unknown[];
}

export type Answer = { value: unknown } | { failure: string };

export function ask<Name extends keyof Questions>(
  worker: ServiceWorker,
  name: Name,
  ...values: Parameters<Questions[Name]>
): Promise<Awaited<ReturnType<Questions[Name]>>> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      if (worker.state === 'redundant') reject(new Error('A new version of Tabwright has taken over.'));
    };
    port1.onmessage = ({ data }: MessageEvent<Answer>) => {
      port1.close();
      worker.removeEventListener('statechange', giveUp);
      if ('failure' in data) reject(new Error(data.failure));
      else resolve(data.value as never);
    };
    worker.addEventListener('statechange', giveUp);
    giveUp();
    worker.postMessage({ name, values } satisfies Question, [port2]);
  });
}

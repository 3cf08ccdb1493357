import { messageOf } from '../../util/message-of.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { measure } from '../../scoring/measure.ts';
import type { Language, Measurement } from '../../scoring/metrics.ts';

const AFTER_TYPING_MS = 250;

type Subject = { files: ProjectFiles; language: Language } | null;

/** Keeps a measurement in step with its subject, for as long as the calling component lives. */
export class Measuring {
  /** While `isStale`, this is of an earlier subject. */
  result = $state.raw<Measurement | null>(null);
  /** Why measuring itself failed, which says nothing of the code. */
  failure = $state<string | null>(null);
  isStale = $state(false);

  constructor(subject: () => Subject | Promise<Subject>) {
    $effect(() => {
      const [coming, replaced] = [subject(), new AbortController()];
      const settle = (result: Measurement | null, failure: string | null): void => {
        if (!replaced.signal.aborted) [this.result, this.failure, this.isStale] = [result, failure, false];
      };
      const timer = setTimeout(() => {
        Promise.resolve(coming)
          .then((given) => given && measure(given.files, given.language, replaced.signal))
          .then(
            (result) => settle(result, null),
            (error: unknown) => settle(null, messageOf(error)),
          );
      }, AFTER_TYPING_MS);
      this.isStale = coming !== null;
      return () => {
        clearTimeout(timer);
        replaced.abort();
      };
    });
  }

  get problem(): string | null {
    return this.result?.metrics === null ? this.result.reason : this.failure;
  }
}

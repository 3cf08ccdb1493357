import type { Commands, Progress } from '../engine/commands/api.ts';

export const KEY_VARIABLE = /^TABWRIGHT_API_KEY/;

export type Call<Api = Commands> = <Name extends keyof Api>(
  name: Name,
  ...parameters: Api[Name] extends (...given: infer Given) => unknown ? Given : never
) => Promise<Api[Name] extends (...given: never[]) => Promise<infer Result> ? Result : never>;

/** Starts an engine, and ends it once `use` has settled. */
export type Connect = <T>(use: (call: Call) => Promise<T>, onProgress?: (progress: Progress) => void) => Promise<T>;

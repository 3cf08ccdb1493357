// What the embedded runtime's worker is sent. Each worker is one process.
import type { Trial } from '../../../run/trials.ts';
import type { CaseLaunch } from '../../sandbox/results.ts';
import type { Supplies } from '../modules/supplies.ts';
import type { Mode, ViteConfig } from '../vite/config.ts';

export type DiskEntry =
  | { kind: 'file'; content: string | Uint8Array }
  | { kind: 'link'; content: string }
  | { kind: 'folder'; content?: undefined };

/** By absolute path. Null removes. */
export type DiskChanges = Map<string, DiskEntry | null>;

export interface Launch {
  disk: DiskChanges;
  supplies: Supplies;
  /** The worker's own source, for its child processes. */
  source: Blob;
  /** The script, then its arguments. */
  argv: string[];
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** It was forked, and can exchange messages with its parent. */
  hasChannel?: boolean;
  /** `only` has the ids of the tests to run, which bring their suites and subtests. */
  trial?: Pick<Trial, 'maxTurns' | 'stopsAtFailure'> & { only?: readonly string[] };
}

export interface ScriptLaunch extends Launch {
  stdin: string;
}

export type CaseJob = Pick<Launch, 'disk' | 'supplies' | 'source'> & CaseLaunch & { entry: string };

export type ChildNotice =
  | { fd: 1 | 2; bytes: Uint8Array }
  | { packet: string | null }
  | { code: number; changes: DiskChanges; unsupported: string[]; probes: number[] };

export type ConfigJob = Pick<Launch, 'disk' | 'supplies' | 'source'> & { script: string; mode: Mode };

/** Starts a process that waits for a `VitestJob`. */
export type VitestLaunch = Pick<Launch, 'supplies' | 'source'> & { environment: string };

export interface VitestJob extends Pick<Launch, 'trial'> {
  disk: DiskChanges;
  /** The test file's absolute path. */
  file: string;
  config: ViteConfig;
  /** The config in the form that Vitest's worker takes. */
  options: object;
  environment: { name: string; options: object | null };
  env: Record<string, string>;
  /** An assertion that is not awaited fails its test, as it does from Vitest 5. */
  needsAwait: boolean;
  /** Leads to the bundler. */
  port: MessagePort;
}

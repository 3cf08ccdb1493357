import type { CheckReport } from '../run/check.ts';
import type { FileTree, ReadContent } from '../run/contents.ts';
import type { RunEvent } from '../run/events.ts';
import type { RunState } from '../run/state.ts';
import type { ToolGroup } from './access.ts';
import type { Environment } from './environment.ts';
import type { Gate } from './gates/gate.ts';
import type { Layout } from './layout.ts';

export interface Checker {
  /** One that costs model calls waits until the model asks for it or completes. */
  runsAfter: 'write' | 'request';
  /** Gives the report, or else events that bring it nearer. It is then called again. */
  step(state: RunState, layout: Layout, environment: Environment): Promise<CheckReport | RunEvent[]>;
}

/** All that the control unit knows of a kind of project. */
export interface KindRules extends Layout {
  prompts: {
    /** The system prompt while planning. */
    planner: string;
    /** What the plan of a new project must also provide. */
    scaffold?: string;
    /** The system prompt while carrying out an instruction. */
    builder: string;
    /** How such a project is written. Every role is told, and the runtime adds what it has and lacks. */
    conventions?: string;
    /** The same, for a run that is given its packages and can add none. */
    confined?: string;
    /** How the examiner writes its tests. Without this, the kind has no requirements. */
    examiner?: string;
    /** How those tests are run outside the tab. */
    acceptanceReadme?: string;
  };
  tools: readonly ToolGroup[];
  /** The program that runs a script, and the files that it can run. */
  toolchain?: { command: string; script: RegExp };
  /** Without one, a run ends as unchecked. */
  checker: Checker | null;
  /** Files that a new project lacks, and needs for its tests to run outside the tab as they do here. */
  supportFiles?(files: FileTree, read: ReadContent): Promise<[path: string, content: string][]>;
  /** Beside those that every kind has. */
  gates?: readonly Gate[];
}

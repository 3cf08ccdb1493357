import type { KindRules } from '../machine/kind.ts';
import type { FileTree, ReadContent } from '../run/contents.ts';
import type { Language } from '../scoring/metrics.ts';

/** How a kind whose code runs is run, tested and packaged. */
export interface Toolchain {
  /** By its name in runtimes/. */
  runtime: string;
  /** It runs in WebContainers, and so with a network, where the user allows that. */
  mayUseContainers: boolean;
  hasCoverage: boolean;
  /** Those that it is written and measured in, the likeliest first. */
  languages: readonly Language[];
  /** The program that runs a script, and the files that it can run. */
  command: string;
  script: RegExp;
  /** Matches the files that declare such a project. */
  manifest: RegExp;
  /** A folder is of this kind only if each of these matches one of its paths. It then wins a tie. */
  required?: readonly RegExp[];
  /** Its runtime can build it into a static site. */
  buildsSite?: true;
  /** What runs an export's tests. */
  testCommand: string;
  /** What a person types in an export. `servers` are the commands by which a check has started its app. */
  commands(files: FileTree, read: ReadContent, servers: string[]): Promise<{ install: string; start: string[] }>;
  /** The lines of a new repository's .gitignore. */
  ignored: readonly string[];
  /** The steps, in YAML, by which GitHub Actions runs the tests on the version of the language that runs here. */
  workflow(files: FileTree, read: ReadContent): Promise<string[]>;
  /** Tells a library's designer how to lay it out. */
  packaging(library: string): string;
  /** A script that fails unless the library imports. */
  importProbe(library: string): [path: string, code: string];
}

/** What the screens say of a kind. */
export interface Wording {
  /** Its checker, as a choice for a custom project. */
  checker: string;
  /** Beside the choice of this kind on the Start screen. */
  note?: string;
  /** An example of a file that a user might add. */
  newFile: string;
  tests: string;
  lint: string;
  /** While a check runs, and before the first. */
  checking: string;
  beforeCheck: string;
  /** What a green verdict says, and what it does not. */
  green: string;
  limit(isImported: boolean): string;
}

/** A form in which the work can be taken home, beside a zip. */
export interface Export {
  extension: string;
  name: string;
  write(files: FileTree, read: ReadContent): Promise<Uint8Array<ArrayBuffer> | string>;
}

/** A kind of project. The Start screen loads these, so each fetches its heavy parts on first use. */
export interface Kind extends KindRules {
  /** The name of its folder. Logs and `--domain` hold it, so it may never change. */
  name: string;
  label: string;
  /** It is offered only as a custom project. */
  needsOwnPrompts?: true;
  wording: Wording;
  /** Folders of specs in tasks/. The Start screen shows them by their `order`. */
  examples?: readonly { title: string; folder: string; order: number }[];
  /** Words by which a spec asks for it. The name of a technology counts before any others, and then the weight. */
  signsInSpec?: readonly { words: RegExp; weight: number; isName?: true }[];
  /** The files that a new project starts from. The title holds only letters, spaces, hyphens and apostrophes. */
  scaffold?: (title: string) => Promise<[path: string, content: string][]>;
  toolchain?: Toolchain;
  /** Whether its files may hold pages to show. Panes of its own are the components in its panes/ folder. */
  hasPreview: boolean;
  /** The first has a button in the run's header. */
  exports?: readonly Export[];
}

export interface CodeKind extends Kind {
  toolchain: Toolchain;
}

/** What such a pane is given. */
export interface PaneProps {
  files: FileTree;
  read: ReadContent;
  onexport: (extension: string) => void;
  onerror: (error: unknown) => void;
}

export const CODE_WORDING: Omit<Wording, 'checker' | 'newFile'> = {
  tests: 'Tests',
  lint: 'Lint',
  checking: 'Running lint and tests',
  beforeCheck: 'Tests run after each change to the files.',
  green: 'Every step is done, the tests pass, and none was dropped or weakened on the way.',
  limit: (isImported) =>
    `The model wrote ${isImported ? 'the new' : 'its own'} tests, so they show only what it chose to test.`,
};

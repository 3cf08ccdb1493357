// Reads package.json's scripts as far as is needed to find the `node` commands in them.
import { parse } from 'shell-quote';

export const START_SCRIPTS = ['start', 'server', 'dev'];

const MAX_DEPTH = 5;
const ASSIGNMENT = /^\w+=/;
/** Programs that only start the command that follows them. */
const WRAPPERS = new Set(['c8', 'nyc', 'cross-env', 'env', 'npx']);
const FLAGS_WITH_VALUE =
  /^(-r|-C|--(require|import|(experimental-)?loader|conditions|env-file|disable-warning|watch-path|test-(reporter|reporter-destination|concurrency|timeout|shard|(name|skip)-pattern|coverage-\w+)))$/;

export interface Word {
  text: string;
  /** It holds an unquoted wildcard, which the shell expands before Node sees it. */
  isShellGlob: boolean;
}

export interface NodeCommand {
  /** Such as `NODE_ENV=test`. */
  variables: string[];
  /** Node's own options, without their values. */
  flags: string[];
  operands: Word[];
}

function wordsOf(script: string): ReturnType<typeof parse> {
  try {
    return parse(script, (name) => `$${name}`);
  } catch {
    return [];
  }
}

/** The simple commands of a script, with each `npm run` replaced by what it runs. */
export function commandsOf(scripts: Record<string, string>, name: string, depth = 0): Word[][] {
  if (!Object.hasOwn(scripts, name) || depth > MAX_DEPTH) return [];
  const commands: Word[][] = [[]];
  let isRedirected = false;
  for (const word of wordsOf(scripts[name] ?? '')) {
    if (typeof word === 'object' && 'op' in word && word.op !== 'glob') {
      isRedirected = /[<>]/.test(word.op);
      if (!isRedirected) commands.push([]);
    } else if (isRedirected) continue;
    else if (typeof word === 'string') commands.at(-1)?.push({ text: word, isShellGlob: false });
    else if ('pattern' in word) commands.at(-1)?.push({ text: word.pattern, isShellGlob: true });
  }
  return commands.flatMap((words) => {
    const [program, verb, called] = words.map(({ text }) => text).filter((text) => !/^(-s|--silent)$/.test(text));
    const callsScript = (program === 'npm' && verb === 'run') || (program === 'node' && verb === '--run');
    if (callsScript && called && Object.hasOwn(scripts, called)) return commandsOf(scripts, called, depth + 1);
    return program === undefined ? [] : [words];
  });
}

/** What `npm test` runs. */
export const testCommandsOf = (scripts: Record<string, string>): Word[][] =>
  ['pretest', 'test', 'posttest'].flatMap((name) => commandsOf(scripts, name));

export function asNodeCommand(words: readonly Word[]): NodeCommand | null {
  const texts = words.map(({ text }) => text);
  const at = texts.indexOf('node');
  const program = texts.find((text) => !ASSIGNMENT.test(text)) ?? '';
  if (at < 0 || (program !== 'node' && !WRAPPERS.has(program))) return null;
  const flags: string[] = [];
  let next = at + 1;
  for (let flag = texts[next]; flag?.startsWith('-'); flag = texts[next]) {
    if (flag !== '--') flags.push(flag.replace(/=.*/s, ''));
    next += FLAGS_WITH_VALUE.test(flag) ? 2 : 1;
  }
  return { variables: texts.slice(0, at).filter((text) => ASSIGNMENT.test(text)), flags, operands: words.slice(next) };
}

import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { description, version } from '../../package.json';
import { CODE_KINDS, DEFAULT_KIND, KINDS } from '../kinds/index.ts';
import type { Kind } from '../kinds/kind.ts';
import { SAMPLE_SECONDS } from '../run/mutants.ts';
import { DEFAULT_ACCEPTANCE, MAX_REPAIRS } from '../run/settings.ts';
import { LANGUAGES } from '../scoring/metrics.ts';
import { bench } from './bench.ts';
import { build } from './build.ts';
import { check } from './check.ts';
import type { Connect } from './connect.ts';
import { measure } from './measure.ts';
import { merge } from './merge.ts';
import { BAD_INPUT, plainLine, SUCCESS } from './output.ts';
import { resume } from './resume.ts';
import { servePage } from './serve.ts';

const DEFAULT_PORT = 4747;

function numberFrom(least: number, most: number, kind: 'whole number' | 'number'): (typed: string) => number {
  return (typed) => {
    const value = /^\d*\.?\d+$/.test(typed) ? Number(typed) : NaN;
    if (value >= least && value <= most && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${kind} from ${least} to ${most}.`);
  };
}

function parseShard(typed: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(typed)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give I/N with I from 1 to N, such as 2/4.');
}

const timeout = (): Option =>
  new Option('--timeout <seconds>', 'time limit for one check (default: 60)').argParser(
    numberFrom(0.1, 3600, 'number'),
  );
const packageIndex = (): Option =>
  new Option('--package-index <url>', 'where packages that are not bundled come from, or "none"').env(
    'TABWRIGHT_PACKAGE_INDEX',
  );
const npmRegistry = (): Option =>
  new Option('--npm-registry <url>', 'where npm packages that are not bundled come from, or "none"').env(
    'TABWRIGHT_NPM_REGISTRY',
  );
const runtime = (): Option =>
  new Option('--runtime <name>', 'where Node and web projects run; Python ignores it')
    .choices(['embedded', 'webcontainer'])
    .default('embedded');
const domain = (help: string, kinds: readonly Kind[]): Option =>
  new Option('--domain <kind>', help).choices(
    kinds.flatMap(({ name, needsOwnPrompts }) => (needsOwnPrompts ? [] : name)),
  );
const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const strict = (): Option => new Option('--strict', 'exit with 1 on a caveat too');

/** Those of both `build` and `resume`. */
function withBuildOptions(command: Command): Command {
  return command
    .option('--base-url <url>', 'the model’s endpoint')
    .option('--provider <id>', 'a preset, such as openai or ollama (default: by the base URL)')
    .option('--model <name>', 'needed unless the endpoint lists just one')
    .option('--window <tokens>', 'the context window to use', numberFrom(1, 1e9, 'whole number'))
    .option('--effort <level>', 'reasoning effort, such as low or high')
    .option('--max-cost <dollars>', 'spending cap for the whole run (default: 5)', numberFrom(0, 1e6, 'number'))
    .option('--max-calls <n>', 'limit on calls of unknown cost (default: 500)', numberFrom(0, 1e6, 'whole number'))
    .addOption(
      new Option('--examiner-model <name>', 'another model at the same endpoint to examine the requirements').conflicts(
        'acceptance',
      ),
    )
    .addOption(
      new Option('--repairs <n>', `rounds of repair for failing requirements (default: ${DEFAULT_ACCEPTANCE.repairs})`)
        .argParser(numberFrom(0, MAX_REPAIRS, 'whole number'))
        .conflicts('acceptance'),
    )
    .option('--git', 'make the folder a git repository, with a commit for each step')
    .option('--save-run <file>', 'also write the run file, which the page can import')
    .option('--patch <file>', 'with --from, also write the change as a patch for git apply')
    .option('--patch-acceptance', 'put the examiner’s tests in that patch too')
    .option('--site <file>', 'for a web app, also write the built static site as a zip')
    .option('--epub <file>', 'with --domain book, also write the finished book as an EPUB')
    .addOption(timeout())
    .addOption(packageIndex())
    .addOption(npmRegistry())
    .addOption(strict())
    .option('--json', 'print the result as one line of JSON');
}

function programFor(connect: Connect, exit: (code: number) => void): Command {
  const program = new Command('tabwright')
    .description(description)
    .version(version)
    .exitOverride()
    .showSuggestionAfterError(false);

  program
    .command('serve')
    .description('serve the page on loopback')
    .option(
      '--port <n>',
      'the port, or 0 for any free one; runs are stored for each port',
      numberFrom(0, 65_535, 'whole number'),
      DEFAULT_PORT,
    )
    .action(async ({ port }: { port: number }) => {
      console.log((await servePage(port)).url);
    });

  withBuildOptions(program.command('build'))
    .description('build a project from a spec; the key comes from TABWRIGHT_API_KEY')
    .argument('<spec>', 'a text file')
    .requiredOption('--out <dir>', 'an empty or new folder for the project')
    .option('--no-acceptance', 'do not examine the requirements; the verdict rests on the gates alone')
    .option('--from <dir>', 'an existing project to start from, which is left as it is')
    .option(
      '--include-secret <path>',
      'with --from, a file that comes in though it holds a secret; may be repeated',
      repeated,
    )
    .addOption(
      domain(
        `kind of project (default: told from the files of --from or a technology that the spec names, or else ${DEFAULT_KIND.name})`,
        KINDS,
      ),
    )
    .addOption(runtime())
    .action(async (spec: string, options: Parameters<typeof build>[2]) => {
      exit(await build(connect, spec, options));
    });

  withBuildOptions(program.command('resume'))
    .description('go on with a build that stopped, or ask a finished one for more; what is not given stays as it was')
    .argument('<dir>', 'the build’s --out; what you have changed there comes in as your own edits')
    .option('--request <text>', 'a follow-up, such as a change or a feature')
    .option('--hint <text>', 'advice for the step that it stopped in')
    .action(async (folder: string, options: Parameters<typeof resume>[2]) => {
      exit(await resume(connect, folder, options));
    });

  program
    .command('check')
    .description('lint and test each folder, with no model')
    .argument('<dir...>')
    .addOption(domain('kind of project (default: told from each folder’s files)', CODE_KINDS))
    .addOption(timeout())
    .addOption(packageIndex())
    .addOption(npmRegistry())
    .addOption(runtime())
    .addOption(strict())
    .option('--mutate', 'also plant faults in the code, and count those that the tests catch')
    .addOption(
      new Option('--mutate-seconds <n>', `how long to plant them for (default: ${SAMPLE_SECONDS})`)
        .argParser(numberFrom(1, 86_400, 'number'))
        .implies({ mutate: true }),
    )
    .option('--list-tests', 'also give the outcome of every test')
    .option('--json', 'print one line of JSON for each folder')
    .action(async (folders: string[], options: Parameters<typeof check>[2]) => {
      exit(await check(connect, folders, options));
    });

  program
    .command('measure')
    .description('count each folder’s static metrics, as LibraryDesignBench does')
    .argument('<dir...>')
    .option('--reference <dir>', 'a solution to compare with; adds the ratios and simplicity')
    .addOption(
      new Option('--language <name>', '(default: told from the reference’s files, or each folder’s)').choices(
        LANGUAGES,
      ),
    )
    .option('--exclude <glob>', 'files or folders to leave out, such as the library; may be repeated', repeated)
    .option('--json', 'print one line of JSON for each folder')
    .action(async (folders: string[], options: Parameters<typeof measure>[2]) => {
      exit(await measure(connect, folders, options));
    });

  program
    .command('bench')
    .description('run or resume a benchmark or a library experiment; keys come from TABWRIGHT_API_KEY')
    .argument('<manifest>', 'a YAML or JSON file')
    .requiredOption('--out <dir>', 'an empty or new folder, or one to resume')
    .option('--shard <I/N>', 'run only the I-th of N shares, counting from 1', parseShard)
    .addOption(packageIndex())
    .addOption(npmRegistry())
    .action(async (manifest: string, options: Parameters<typeof bench>[2]) => {
      exit(await bench(connect, manifest, options));
    });

  program
    .command('merge')
    .description('join the shards of an experiment into one result that the page opens')
    .argument('<dir...>')
    .requiredOption('--out <dir>', 'an empty or new folder')
    .action(async (folders: string[], options: Parameters<typeof merge>[2]) => {
      exit(await merge(connect, folders, options));
    });

  return program;
}

/** Runs a command line, given without the program's name. Resolves to the exit code. */
export async function runProgram(args: readonly string[], connect: Connect): Promise<number> {
  let exitCode = SUCCESS;
  try {
    await programFor(connect, (code) => (exitCode = code)).parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    // Commander has already said what was wrong.
    if (!(error instanceof CommanderError)) console.error(`error: ${plainLine((error as Error).message)}`);
    return error instanceof CommanderError && error.exitCode === 0 ? SUCCESS : BAD_INPUT;
  }
}

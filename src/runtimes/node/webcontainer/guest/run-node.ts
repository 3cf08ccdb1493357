// Runs Node as ../job.json says, and leaves ../output.txt and ../exit-code.txt.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const MAX_OUTPUT = 100_000;

export interface NodeJob {
  args: string[];
  stdin: string;
  variables?: Record<string, string>;
  /** The project's workspaces, to be linked as npm would. */
  links: { name: string; folder: string }[];
}

const { args, stdin, variables, links } = JSON.parse(readFileSync('../job.json', 'utf8')) as NodeJob;
for (const { name, folder } of links) {
  const link = resolve('node_modules', name);
  mkdirSync(dirname(link), { recursive: true });
  if (!existsSync(link)) symlinkSync(resolve(folder), link);
}
const { FORCE_COLOR: _, ...env } = process.env;
const child = spawn('node', args, { env: { ...env, ...variables, HOME: resolve('../home'), NO_COLOR: '1' } });

let written = 0;
function record(text: string): void {
  if (written < MAX_OUTPUT)
    appendFileSync(
      '../output.txt',
      text.replaceAll(`file://${process.cwd()}/`, '').replaceAll(`${process.cwd()}/`, ''),
    );
  written += text.length;
}

// A script's own writes all come on stdout. This is Node's report of a crash, which belongs last.
let lastWords = '';
child.stdout.setEncoding('utf8').on('data', record);
child.stderr.setEncoding('utf8').on('data', (text: string) => (lastWords = (lastWords + text).slice(-MAX_OUTPUT)));
// The script may end without reading its input.
child.stdin.on('error', () => undefined).end(stdin);
child.on('close', (code) => {
  record(lastWords);
  writeFileSync('../exit-code.txt', String(code));
});

import { readdirSync, readFileSync } from 'node:fs';

export interface NodeCase {
  topic: string;
  name: string;
  passes: boolean;
  files: Record<string, string>;
}

/** A case opens with `=== passes: name` or `=== fails: name`, and each of its files with `--- path`. */
function readCases(folder: URL, topic: string): NodeCase[] {
  const [, ...cases] = readFileSync(new URL(topic, folder), 'utf8').split(/^=== /m);
  return cases.map((text) => {
    const [heading, ...files] = text.split(/^--- /m).map((part) => part.split(/\n([^]*)/));
    const [verdict, name] = heading![0]!.split(/: (.*)/);
    return {
      topic: topic.replace('.txt', ''),
      name: name!,
      passes: verdict === 'passes',
      files: Object.fromEntries(files),
    };
  });
}

function casesIn(name: string) {
  const folder = new URL(`../${name}/`, import.meta.url);
  return readdirSync(folder).flatMap((topic) => readCases(folder, topic));
}

export const NODE_CASES = casesIn('node-cases');
export const VITEST_CASES = casesIn('vitest-cases');

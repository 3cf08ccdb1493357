import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../node-cases/', import.meta.url);

export interface NodeCase {
  topic: string;
  name: string;
  passes: boolean;
  files: Record<string, string>;
}

/** A case opens with `=== passes: name` or `=== fails: name`, and each of its files with `--- path`. */
function readCases(topic: string): NodeCase[] {
  const [, ...cases] = readFileSync(new URL(topic, FOLDER), 'utf8').split(/^=== /m);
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

export const NODE_CASES = readdirSync(FOLDER).flatMap(readCases);

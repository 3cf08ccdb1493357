// Replays every GPT-4 recording through `tabwright build`, and counts the runs that get each kind of finding.
import { join } from 'node:path';
import pLimit from 'p-limit';
import { folderWith } from '../test/support/folders.ts';
import { allRecordings, replay } from './recordings/recordings.ts';
import { tabwright } from './support/command.ts';

const counts = new Map<string, number>();
await pLimit(2).map(allRecordings().keys(), async (name) => {
  const { recording, url, close } = await replay(name);
  const spec = join(folderWith({ 'spec.md': recording.spec }), 'spec.md');
  const flags = ['--out', folderWith(), '--base-url', url, '--window', '8192', '--timeout', '180', '--json'];
  const { status, verdict, usage, findings } = JSON.parse((await tabwright(['build', spec, ...flags])).stdout);
  close();
  console.log(JSON.stringify({ name, status, verdict, calls: usage.calls, findings }));
  const kinds = findings.map(({ severity, kind }: Record<string, string>) => `${severity} ${kind}`);
  for (const key of new Set([`ends ${verdict ?? status}`, ...kinds])) counts.set(key, (counts.get(key) ?? 0) + 1);
});
console.table(Object.fromEntries([...counts].sort()));

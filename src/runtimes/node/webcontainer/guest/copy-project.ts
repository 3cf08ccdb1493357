// node copy-project.mjs SOURCE JOB: makes a job's folders. A copy made in here costs no messages to the page.
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

// Not cpSync, which Node implements natively and WebContainers may therefore lack.
function copy(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true }))
    (entry.isDirectory() ? copy : copyFileSync)(join(from, entry.name), join(to, entry.name));
}

const [source, job] = process.argv.slice(2) as [string, string];
copy(source, join(job, 'project'));
for (const name of ['tmp', 'home']) mkdirSync(join(job, name));

// Gives each journey a fresh copy of the project, with its servers running.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { SERVERS } from './servers.mjs';

export { expect };

const PROJECT = fileURLToPath(new URL('..', import.meta.url));
const NOT_COPIED = /[/\\](node_modules|journeys|\.git|\.?venv)$/;
const ADDRESS = /http:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0):(\d+)/;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function stop({ pid, exitCode }) {
  if (exitCode !== null) return;
  if (process.platform === 'win32') spawn('taskkill', ['/pid', String(pid), '/t', '/f']);
  else process.kill(-pid);
}

/** Resolves to its address. A server that has a port of its own is known by what it prints. */
async function start({ command, port: fixed }, cwd, running) {
  const port = fixed ?? (await freePort());
  const env = { ...process.env, PORT: String(port), NO_COLOR: '1', PYTHONUNBUFFERED: '1' };
  const child = spawn(command.replaceAll('$PORT', port), {
    cwd,
    env,
    shell: true,
    detached: process.platform !== 'win32',
  });
  running.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  for (; child.exitCode === null; await sleep(100)) {
    const url = `http://localhost:${fixed ?? ADDRESS.exec(output)?.[1] ?? port}`;
    if (await fetch(url, { method: 'HEAD' }).catch(() => null)) return url;
  }
  throw new Error(`${command} ended before it listened.\n${output}`);
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixture's needs from this pattern
  async baseURL({}, use) {
    const [copy, running] = [realpathSync(mkdtempSync(join(tmpdir(), 'journey-'))), []];
    try {
      cpSync(PROJECT, copy, { recursive: true, filter: (path) => !NOT_COPIED.test(path.slice(PROJECT.length - 1)) });
      if (existsSync(join(PROJECT, 'node_modules')))
        symlinkSync(join(PROJECT, 'node_modules'), join(copy, 'node_modules'), 'junction');
      let url;
      for (const server of SERVERS) url = await start(server, copy, running);
      await use(url);
    } finally {
      const ends = running.map((child) => child.exitCode ?? once(child, 'close'));
      running.forEach(stop);
      await Promise.all(ends);
      rmSync(copy, { recursive: true, force: true, maxRetries: 3 });
    }
  },
  async page({ page }, use) {
    const errors = [];
    page.on('dialog', (dialog) => dialog.accept(dialog.defaultValue()));
    page.on('pageerror', (error) => errors.push(String(error)));
    page.on(
      'response',
      (response) => response.status() >= 500 && errors.push(`${response.url()} answered ${response.status()}`),
    );
    await use(page);
    expect(errors).toEqual([]);
  },
});

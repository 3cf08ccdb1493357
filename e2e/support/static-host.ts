import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { folderWith } from '../../test/support/folders.ts';
import { listen } from '../../test/support/model-server.ts';

const PATH = '/tools/tabwright/';
const SCRIPT_HASH = /-([\w-]{8})(?=\.js\b)/g;

/** dist/ under a sub-path of a file server that sends no special header, and lets nothing be cached. */
export async function plainHost() {
  const root = folderWith();
  const site = join(root, PATH);
  cpSync('dist', site, { recursive: true });
  const files = sirv(root, { dev: true });
  const { origin, close } = await listen(async (request, response) => {
    const path = request.url!.slice(PATH.length);
    host.asked.push(path);
    await host.before(path, response);
    if (!response.destroyed && !response.writableEnded) files(request, response);
  });
  const assets = () => readdirSync(join(site, 'assets')).map((name) => `assets/${name}`);
  const edit = (name: string, change: (text: string) => string) =>
    writeFileSync(join(site, name), change(readFileSync(join(site, name), 'utf8')));

  const host = {
    home: origin + PATH,
    site,
    close,
    assets,
    asked: [] as string[],
    /** May delay an answer, or give its own. */
    before: (() => undefined) as (path: string, response: ServerResponse) => unknown,
    goDown: () => void (host.before = (_, response) => response.destroy()),
    comeBack: () => void (host.before = () => undefined),
    /** Every script gets a new name, and the old ones are gone. Other assets stay as they are. */
    release(version: string) {
      const scripts = assets().filter((name) => name.endsWith('.js'));
      const hashes = new Set(scripts.map((name) => name.slice(-11, -3)));
      const renamed = (text: string) =>
        text.replaceAll(SCRIPT_HASH, (whole, hash) =>
          hashes.has(hash) ? `-${version}${hash.slice(version.length)}` : whole,
        );
      for (const name of [...scripts, 'index.html', 'command.html', 'service-worker.js']) edit(name, renamed);
      for (const name of scripts) renameSync(join(site, name), join(site, renamed(name)));
      edit('index.html', (html) => html.replace(/<html( data-version="\w+")?/, `<html data-version="${version}"`));
      edit('service-worker.js', (code) => code.replaceAll(/\b((?:revision|id):\W)\w{2}(\w{10}\W)/g, `$1${version}$2`));
    },
  };
  return host;
}

// Runs that `#url=` and `#gist=` links point at.
import { z } from 'zod';
import type { RunBundle } from '../run/bundle.ts';
import { MAX_FILE_BYTES, readAtMost, TooLarge } from './limits.ts';
import { readLink } from './link.ts';
import { readRunFile } from './run-file.ts';
import { parseJson } from '../util/json.ts';

const DOWNLOAD_MS = 120_000;
const GIST_FILES = 'https://gist.githubusercontent.com/';

const gist = z.object({ files: z.record(z.string(), z.object({ raw_url: z.string().startsWith(GIST_FILES) })) });

async function download(url: string): Promise<Blob> {
  const { host } = new URL(url);
  const options = {
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.timeout(DOWNLOAD_MS),
  } as const;
  const response = await fetch(url, options).catch((error: unknown) => {
    throw new Error(
      `${host} cannot be reached, or does not let other sites read the file (CORS). Download the file, and import it under Runs.`,
      { cause: error },
    );
  });
  if (!response.ok || !response.body) throw new Error(`${host} answered ${response.status} for this run.`);
  if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES) throw new TooLarge('This file', MAX_FILE_BYTES);
  return readAtMost(response.body, MAX_FILE_BYTES, 'This file');
}

/** Takes a run file, or a text file that holds a link: gists made on the web can hold only text. */
export async function readUrl(given: string): Promise<RunBundle> {
  const url = /^https?%3A/i.test(given) ? (new URLSearchParams(`url=${given}`).get('url') ?? '') : given;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error('This link does not name a web address after #url=.');
  const file = await download(url);
  if ((await file.slice(0, 2).text()) !== 'PK') {
    const link = /#run=(.*)/s.exec(await file.text())?.[1];
    if (link) return readLink(link);
    throw new Error(
      'That address holds neither a run file nor a link. It may be a page about the file, not the file itself.',
    );
  }
  const [run, ...others] = await readRunFile(file);
  if (run && others.length === 0) return run;
  throw new Error('That is a backup of several runs. Download it, and import it under Runs.');
}

export async function readGist(given: string): Promise<RunBundle> {
  const id = /(?:^|\/)([\da-f]{5,40})\/?$/i.exec(given)?.[1];
  if (!id) throw new Error('This link does not name a gist after #gist=.');
  const listing = await download(`https://api.github.com/gists/${id}`);
  const files = Object.entries(gist.safeParse(parseJson(await listing.text(), 'GitHub’s answer')).data?.files ?? {});
  const [, file] = (files.length === 1 ? files[0] : files.find(([name]) => /\.tabwright\.\w+$/i.test(name))) ?? [];
  if (!file) throw new Error('This gist must hold one file, or one named like run.tabwright.zip or run.tabwright.txt.');
  return readUrl(file.raw_url);
}

// What the model and the user are told of where a project runs.
import { FOR_PAGES, PACKAGE_NAMES } from './bundled.ts';

export interface Offer {
  isForWeb?: boolean;
  /** In place of the bundled packages, for a run that may use only these. */
  packages?: string;
}

const BUILT_INS =
  'node:test, assert, fs, path, os, url, util, events, stream, buffer, readline, timers, sqlite, crypto (no ciphers or key pairs), and http and fetch within the process';
const IN_PAGES =
  'Pages have no network, CDN, IndexedDB or WebSocket, and no Vite plugin but those of React and Tailwind runs.';

function packagesOf({ isForWeb, packages }: Offer, hasRegistry: boolean): string {
  if (packages !== undefined) return packages ? `The only packages are ${packages}.` : 'There are no packages.';
  const names = `${isForWeb ? `${FOR_PAGES.join(', ')}, Testing Library, ` : ''}vitest, ${PACKAGE_NAMES}`;
  return hasRegistry
    ? `These packages are at hand: ${names}. Other pure-JavaScript ones in package.json are installed, with no install script.`
    : `The only packages are ${names}.`;
}

export function abilitiesOf(
  offer: Offer,
  { inContainer, hasRegistry }: { inContainer: boolean; hasRegistry: boolean },
): string {
  const where = inContainer
    ? 'Code runs in WebContainers, which is Node in a browser. The packages in package.json are installed with npm; native addons, node:sqlite and raw TCP to other hosts do not work. Use few packages, and put outside services behind a fake.'
    : `Code runs in an embedded Node runtime in a browser, with ${BUILT_INS}. ${packagesOf(offer, hasRegistry)} There is no network or thread, and child_process runs only Node scripts, asynchronously (no execSync or spawnSync).`;
  return offer.isForWeb ? `${where} ${IN_PAGES}` : where;
}

export function noteOn(offer: Offer, { why, hasRegistry }: { why: string | null; hasRegistry: boolean }): string {
  const { packages = 'the bundled ones' } = offer;
  const lacks = hasRegistry ? '' : `, and no packages${packages && ` but ${packages}`}`;
  return `Checked on the embedded Node runtime${why ? `, since ${why}` : ''}. It has no network${lacks}.`;
}

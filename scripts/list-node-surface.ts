// Run with Node 22. Lists the names that it has, so that the embedded runtime can refuse or remove the rest.
import { writeFileSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';

const STANDARD =
  `Array ArrayBuffer Atomics DataView Date Error Intl Iterator JSON Map Math Number Object Promise RegExp Set
  String Uint8Array WeakMap`.split(/\s+/);

const require = createRequire(import.meta.url);
const namesOf = (owner: unknown): string => Object.getOwnPropertyNames(owner).join(' ');
const exportsOf = (name: string): string =>
  Object.keys(require(`node:${name}`) as object)
    .filter((key) => !key.startsWith('_'))
    .join(' ');

const globals = namesOf(globalThis);
const standard = STANDARD.flatMap((name): [string, string][] => {
  const owner = Reflect.get(globalThis, name) as { prototype?: object };
  const own: [string, string] = [name, namesOf(owner)];
  return owner.prototype ? [own, [`${name}.prototype`, namesOf(owner.prototype)]] : [own];
});
const modules = [...builtinModules, 'sea', 'sqlite', 'test', 'test/reporters'].map((name) => [name, exportsOf(name)]);

writeFileSync(
  new URL('../src/runtimes/node/embedded/guest/node-surface.json', import.meta.url),
  `${JSON.stringify({ version: process.versions.node, globals, standard: Object.fromEntries(standard), modules: Object.fromEntries(modules) as object }, null, 2)}\n`,
);

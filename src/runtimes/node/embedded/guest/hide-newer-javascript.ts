// Code that uses a method which the browser has and Node 22 lacks must fail here too.
// This runs before any library is loaded, since some choose their methods then.
import surface from './node-surface.json';

for (const [path, names] of Object.entries(surface.standard)) {
  const owner = path.split('.').reduce<object>((parent, key) => Reflect.get(parent, key) as object, globalThis);
  // Firefox keeps an error's stack on its prototype.
  const kept = new Set([...names.split(' '), 'stack']);
  for (const name of Object.getOwnPropertyNames(owner)) if (!kept.has(name)) Reflect.deleteProperty(owner, name);
}

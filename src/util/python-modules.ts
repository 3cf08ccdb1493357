// Which packages some Python code can need. It goes by names, since a package's modules are not known until it is installed.

const NAMED =
  /^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w.,\t ]+))|(?:import_module|importorskip|find_spec)\(\s*['"](\w+)|['"]-m['"],\s*['"](\w+)|(no_cover)/gm;
const MODULES = new Map([
  ['attrs', 'attr'],
  ['beautifulsoup4', 'bs4'],
  ['pillow', 'pil'],
  ['pytest-cov', 'no_cover'],
  ['scikit-learn', 'sklearn'],
]);

/** The top-level modules that the code imports or runs, in lower case. */
export function modulesNamedIn(code: string): string[] {
  const names = [...code.matchAll(NAMED)].flatMap(([, ...groups]) => groups.join('').split(','));
  return names.flatMap((name) => /\w+/.exec(name)?.[0].toLowerCase() ?? []);
}

/** What a package is likely to be imported as, in lower case. `name` is in the index's spelling. */
export function likelyModulesOf(name: string): string[] {
  const modules = [name, name.replace(/^py(thon-)?|-py(thon)?$/, ''), MODULES.get(name) ?? name];
  return modules.map((module) => module.replaceAll('-', '_'));
}

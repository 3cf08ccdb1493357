// setup.cfg and tox.ini.
import { linesIn, withExtras, type Manifest } from './manifest.ts';

type Section = Record<string, string | undefined>;

/** As Python's configparser reads it: a value goes on over the lines that are indented more than its key. */
export function parseIni(text: string): Map<string, Section> {
  const sections = new Map<string, Section>();
  let [section, key, keyIndent]: [Section, string | undefined, number] = [{}, undefined, 0];
  for (const line of text.split(/\r\n?|\n/)) {
    const [content, indent] = [line.trim(), line.search(/\S/)];
    if (/^([#;]|$)/.test(content)) continue;
    const heading = /^\[(.+)\]/.exec(content)?.[1];
    if (key !== undefined && indent > keyIndent) section[key] = `${section[key] ?? ''}\n${content}`;
    else if (heading) {
      [section, key] = [{}, undefined];
      sections.set(heading, section);
    } else {
      const [name = '', ...value] = content.split(/([=:])/);
      [key, keyIndent] = [name.trim().toLowerCase().replaceAll('-', '_'), indent];
      section[key] = value.slice(1).join('').trim();
    }
  }
  return sections;
}

function requirementsIn(value = ''): string[] {
  if (value.startsWith('file:')) return wordsIn(value.slice('file:'.length)).map((path) => `-r ${path}`);
  // On a single line, a semicolon separates requirements.
  return linesIn(value.includes('\n') || /['"]/.test(value) ? value : value.replaceAll(';', '\n'));
}

const wordsIn = (value = ''): string[] => linesIn(value.replaceAll(',', '\n'));

export function readSetupCfg(text: string): Manifest {
  const sections = parseIni(text);
  const extras = Object.entries(sections.get('options.extras_require') ?? {});
  return {
    name: sections.get('metadata')?.name,
    main: requirementsIn(sections.get('options')?.install_requires),
    extras: Object.fromEntries(extras.map(([name, value]) => [name, requirementsIn(value)])),
    groups: { test: requirementsIn(sections.get('options')?.tests_require) },
    pytest: JSON.stringify(sections.get('tool:pytest')),
  };
}

/** A line such as `py313,py314: ipython` holds only for those environments. Ours is `py314`. */
function forThisPython(line: string): string[] {
  const [, condition, rest = line] = /^([\w{},.!\s-]+):\s+(.*)/.exec(line) ?? [];
  const expanded = condition?.replaceAll(/(\w*)\{([^}]*)\}/g, (_, start: string, list: string) =>
    list.replaceAll(/[\w.]+/g, `${start}$&`),
  );
  const holds = (factor: string): boolean => /^!?(py3?|py3\.?14|3\.14)$/.test(factor) !== factor.startsWith('!');
  const applies = expanded?.split(',').some((each) => each.trim().split('-').every(holds)) ?? true;
  return applies ? [rest] : [];
}

export function readToxIni(text: string): Manifest {
  const sections = parseIni(text);
  const valuesOf = (key: string): string[] =>
    linesIn(
      sections
        .get('testenv')
        ?.[key]?.replaceAll(
          /\{\[(.+?)\](\w+)\}/g,
          (_, name: string, other: string) => sections.get(name)?.[other] ?? '',
        )
        .replaceAll(/\{tox_?(inidir|root)\}(\/|\{\/\})/g, ''),
    ).flatMap(forThisPython);
  const deps = valuesOf('deps').filter((line) => !line.includes('{'));
  return {
    main: [],
    extras: {},
    groups: { tox: [...deps, ...withExtras(valuesOf('extras').flatMap((line) => wordsIn(line)))] },
    pytest: JSON.stringify(sections.get('pytest')),
  };
}

// Whether a project's tests can need a package that it lists for its developers.
import type { ProjectFiles } from '../../run/runtime.ts';
import { likelyModulesOf, modulesNamedIn } from '../../util/python-modules.ts';
import { textOf } from '../../util/text-of.ts';

/** They check, document, release or debug code, and tests seldom touch them. */
const TOOLS = [
  'ruff|black|isort|flake8(-.*)?|pylint(-.*)?|pyflakes|py(code|doc)style|pep8(-naming)?|autopep8|autoflake|yapf|bandit',
  'codespell|vulture|interrogate|pyupgrade|safety|pip-audit|zizmor|deptry|pre-commit(-.*)?|prek',
  'mypy|(based)?pyright|pyrefly|pytype|ty|types-.*|.*-stubs',
  '.*sphinx.*|furo|myst-parser|mkdocs.*|pdoc3?|reno|towncrier|cogapp',
  'tox(-.*)?|nox|hatch|poetry|pdm|flit|uv|pip|pip-tools|pip-compile-multi|poethepoet|invoke|virtualenv|gha-update',
  'build|wheel|twine|bump2?version|bump-my-version|check-manifest|commitizen|python-semantic-release',
  'coveralls|codecov|diff-cover|ipython|ipdb|pdbpp|pudb|ipykernel|jupyter(lab)?|notebook|doc8|scriv',
  'pytest-(cov|mypy|flake8|flakes|pylint|ruff|black|isort|pep8|py(code|doc)style|sugar|watch(er)?)',
];
const TOOL = new RegExp(`^(${TOOLS.join('|')})$`);
const FOR_TOOLS = /^(docs?|scripts|tools|benchmarks?|examples?|\.\w+)\/|^(setup|noxfile|tasks|toxfile)\.py$/;

export const isTool = (name: string): boolean => TOOL.test(name);

export class PackageUse {
  readonly #files: ProjectFiles;
  readonly #pytestSettings: string;
  #imported?: { byTests: Set<string>; byAny: Set<string> };

  constructor(files: ProjectFiles, pytestSettings: string) {
    this.#files = files;
    this.#pytestSettings = pytestSettings;
  }

  byTests(name: string): boolean {
    return this.#isAmong('byTests', name);
  }

  byAnything(name: string): boolean {
    const plugin = /^pytest-(.+)/.exec(name)?.[1];
    return (!!plugin && this.#pytestSettings.includes(plugin)) || this.#isAmong('byAny', name);
  }

  #isAmong(where: 'byTests' | 'byAny', name: string): boolean {
    this.#imported ??= this.#scan();
    const imported = this.#imported[where];
    return likelyModulesOf(name).some((module) => imported.has(module));
  }

  #scan(): { byTests: Set<string>; byAny: Set<string> } {
    const [byTests, byAny] = [new Set<string>(), new Set<string>()];
    for (const [path, content] of this.#files) {
      if (!path.endsWith('.py') || FOR_TOOLS.test(path)) continue;
      for (const module of modulesNamedIn(textOf(content))) {
        byAny.add(module);
        if (path.includes('test')) byTests.add(module);
      }
    }
    return { byTests, byAny };
  }
}

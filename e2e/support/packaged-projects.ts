// One small project for each way to package one. `npm run agreement` confirms them when they are written to folders.

const backend = (requires: string, name: string) =>
  `[build-system]\nrequires = [${requires.replaceAll(/\S+/g, '"$&",')}]\nbuild-backend = "${name}"\n`;
const CODE = `import pytest

__version__ = "1.2"


@pytest.fixture
def till():
    return 7


def main():
    print("open")
    return 3
`;
const ENTRY_POINTS = '[project.scripts]\nshop = "shop:main"\n[project.entry-points.pytest11]\nshop = "shop"\n';
const DYNAMIC = `[project]\nname = "Shop"\ndescription = "Sells"\ndynamic = ["version"]\n${ENTRY_POINTS}`;
const TESTS = `import importlib.metadata
import subprocess
import sys


def test_metadata():
    assert (importlib.metadata.version("shop"), importlib.metadata.metadata("shop")["Summary"]) == ("1.2", "Sells")


def test_plugin(till):
    assert till == 7


def test_script(tmp_path):
    child = subprocess.run(["shop"], cwd=tmp_path, capture_output=True)
    assert (child.returncode, child.stdout) == (3, b"open\\n")


def test_child_imports_the_package_and_not_the_tests(tmp_path):
    codes = [subprocess.call([sys.executable, "-c", f"import {name}"], cwd=tmp_path) for name in ("shop", "test_shop")]
    assert codes == [0, 1]
`;

const PACKAGING: Record<string, Record<string, string>> = {
  setuptools: {
    'pyproject.toml': `${DYNAMIC}[tool.setuptools.dynamic]\nversion = {attr = "shop.__version__"}\n`,
    'src/shop/__init__.py': CODE,
  },
  'setup.cfg': {
    'setup.py': 'import setuptools\nsetuptools.setup()\n',
    'setup.cfg': `[metadata]\r\nname = shop\r\nversion = file: VERSION\r\ndescription = Sells\r\n[options]\r\npackages = find:
[options.entry_points]\nconsole_scripts =\n  shop = shop:main\npytest11 =\n  shop = shop\n`,
    VERSION: 'v1.02\n',
    'shop/__init__.py': CODE,
  },
  'setup.py': {
    'setup.py': `import re
from setuptools import setup
with open("lib/__init__.py") as file:
    version = re.search('"(.+)"', file.read())[1]
setup(name="shop", version=version, description="Sells", packages=["shop"], package_dir={"shop": "lib"},
      entry_points={"console_scripts": ["shop=shop:main"], "pytest11": ["shop=shop"]})
`,
    'lib/__init__.py': CODE,
  },
  flit: {
    'pyproject.toml': DYNAMIC.replace('Shop', 'shop') + backend('flit_core', 'flit_core.buildapi'),
    'src/shop.py': CODE,
  },
  hatch: {
    'pyproject.toml': `${DYNAMIC}${backend('hatchling hatch-vcs', 'hatchling.build')}[tool.hatch]
version = {source = "vcs", fallback-version = "1.2"}
build = {hooks.vcs.version-file = "python/shop/_version.py", targets.wheel.packages = ["python/shop"]}\n`,
    'python/shop/__init__.py': `from ._version import version\n${CODE.replace('"1.2"', 'version')}`,
  },
  poetry: {
    'pyproject.toml': `${backend('poetry-core', 'poetry.core.masonry.api')}[tool.poetry]
name = "shop"\nversion = "1.2"\ndescription = "Sells"\nauthors = []\npackages = [{include = "shop", from = "lib"}]
scripts.shop = "shop:main"\nplugins.pytest11.shop = "shop"\n`,
    'lib/shop/__init__.py': CODE,
  },
  pdm: {
    'pyproject.toml': `${DYNAMIC}${backend('pdm-backend', 'pdm.backend')}[tool.pdm.version]\nsource = "file"\npath = "src/shop/__init__.py"\n`,
    'src/shop/__init__.py': CODE,
  },
};

export const PACKAGED = Object.entries(PACKAGING).map(
  ([name, files]) => [name, { ...files, 'test_shop.py': TESTS }] as const,
);

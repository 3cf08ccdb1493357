"""Installs a project as its developers would: install_natively.py SOURCE FOLDER.

SOURCE is a requirement, a source archive or a folder. FOLDER gets `source` (as it came), `native` (a copy, installed
with `pip install -e .`), `venv`, and `wheels` (what an index would offer for each package that pip installed).
It shares no code with the sandbox's reading of requirements, so that a fault in that one cannot hide.
"""

import configparser
import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

FOR_TESTS = re.compile(r"tests?|testing|dev|develop|development")
REQUIREMENTS = re.compile(r"((dev|tests?)[-_])?requirements([-_./](dev|tests?|testing))?\.txt", re.IGNORECASE)
IN_THE_BROWSER = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
DESCRIBE = """
import importlib.metadata, json
print(json.dumps([
    {"pin": f"{each.name}=={each.version}", "is_own": each.read_text("direct_url.json") is not None,
     "is_pure": "none-any" in (each.read_text("WHEEL") or ""), "requires": each.requires or [],
     "extras": each.metadata.get_all("Provides-Extra", [])}
    for each in importlib.metadata.distributions() if each.name != "pip"
]))
"""


def pip(python: object, *arguments: object, cwd: Path | None = None, check: bool = True) -> bool:
    done = subprocess.run([python, "-m", "pip", "--quiet", *arguments], cwd=cwd, capture_output=True, text=True)
    if check and done.returncode != 0:
        sys.exit(done.stderr)
    return done.returncode == 0


def unpack(source: str, folder: Path) -> None:
    if Path(source).is_dir():
        shutil.copytree(source, folder / "source", symlinks=True, ignore=shutil.ignore_patterns(".venv", ".tox"))
        return
    archive = Path(source)
    if not archive.is_file():
        name = source.partition("==")[0]
        pip(sys.executable, "download", "--no-deps", f"--no-binary={name}", "--dest", folder / "archive", source)
        [archive] = (folder / "archive").iterdir()
    shutil.unpack_archive(archive, folder / "unpacked")
    tops = list((folder / "unpacked").iterdir())
    (tops[0] if len(tops) == 1 else folder / "unpacked").rename(folder / "source")


def installed(python: Path) -> list[dict]:
    return json.loads(subprocess.check_output([python, "-I", "-c", DESCRIBE]))


def extras_for_tests(project: Path, own: dict) -> list[str]:
    """Those named for tests, and those with a package that a test imports."""
    tests = [path for path in project.rglob("*.py") if "test" in str(path.relative_to(project))]
    text = "\n".join(path.read_text(errors="replace") for path in tests).lower()
    imported = set(re.findall(r"(?:^\s*import |^\s*from |importorskip\(.)(\w+)", text, re.MULTILINE))
    pairs = [re.match(r"([\w.-]+).*extra == .([\w.-]+)", line) for line in own["requires"]]
    used = {pair[2] for pair in pairs if pair and pair[1].lower().replace("-", "_") in imported - {"pytest"}}
    return [extra for extra in own["extras"] if FOR_TESTS.fullmatch(extra) or extra in used]


def other_test_requirements(project: Path) -> list[str]:
    """As arguments for pip. Those named for tests make those for development needless."""
    pyproject = project / "pyproject.toml"
    settings = tomllib.loads(pyproject.read_text("utf-8-sig")) if pyproject.exists() else {}
    groups = [name for name in settings.get("dependency-groups", {}) if FOR_TESTS.fullmatch(name)]
    files = [str(path.relative_to(project)) for path in project.rglob("*.txt")]
    files = [path for path in files if REQUIREMENTS.fullmatch(re.sub(r"^tests?/", "", path))]
    found = [f"--group={name}" for name in groups] + [f"--requirement={path}" for path in files]
    if any("test" in each for each in found):
        found = [each for each in found if "dev" not in each]
    poetry = settings.get("tool", {}).get("poetry", {})
    tables = [
        group.get("dependencies", {}) for name, group in poetry.get("group", {}).items() if FOR_TESTS.fullmatch(name)
    ]
    return found + [name for table in [*tables, poetry.get("dev-dependencies", {})] for name in table]


def tox_requirements(project: Path) -> list[str]:
    tox = configparser.ConfigParser(interpolation=None, strict=False)
    tox.read(project / "tox.ini")
    lines = [line.partition("#")[0].strip() for line in tox.get("testenv", "deps", fallback="").splitlines()]
    return [re.sub(r"^-r\s*", "--requirement=", line) for line in lines if line and not re.search(r"[:{]", line)]


def download_wheels(packages: list[dict], wheels: Path) -> None:
    wheels.mkdir()
    download = [sys.executable, "download", "--no-deps", "--only-binary=:all:", "--dest", wheels]
    pure = [each["pin"] for each in packages if each["is_pure"]]
    # A package that has only a source archive fails the whole list.
    singly = [] if pip(*download, *pure, check=False) else pure
    for pin in singly + [each["pin"] for each in packages if not each["is_pure"]]:
        if not pip(*download, *IN_THE_BROWSER, pin, check=False):
            pip(*download, pin, check=False)


def main(source: str, folder: Path) -> None:
    project, python = folder / "native", folder / "venv/bin/python"
    unpack(source, folder)
    shutil.copytree(folder / "source", project, symlinks=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    install = [sys.executable, "--python", python, "install", "--no-compile"]
    extras: list[str] = []
    if (project / "pyproject.toml").exists() or (project / "setup.py").exists():
        pip(*install, "--editable", ".", cwd=project)
        extras = [extra for each in installed(python) if each["is_own"] for extra in extras_for_tests(project, each)]
    wanted = other_test_requirements(project)
    if not wanted and not any(map(FOR_TESTS.fullmatch, extras)):
        wanted = tox_requirements(project)
    # The project is named again, or a requirement that depends on it could bring another copy.
    own = [f"--editable=.[{','.join(extras)}]"] if extras else []
    pip(*install, "pytest", *own, *wanted, cwd=project)
    download_wheels([each for each in installed(python) if not each["is_own"]], folder / "wheels")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())

"""Runs inside Pyodide. Turns each wheel, and the interpreter, into a gzipped zip of sources and bytecode."""

import gzip
import json
import re
import zipfile
from pathlib import Path

from micropip.package_index import PYPI_URL

from _tabwright.packing import Files, as_on_linux, as_zip, bytecode, compiled, describe

WHEELS, OUTPUT, PYODIDE = Path("/wheels"), Path("/output"), Path("/pyodide")
STDLIB = "/lib/python314.zip"

DROPPED = re.compile(r"-linux-gnu\.so$|\.dist-info/sboms/|\.(c|pyi|pyx|pxd)$|\.dist-info/(RECORD|WHEEL)$|/$")
# Nothing here is imported in a normal check, so its bytecode would only lengthen the download.
SOURCE_ONLY = re.compile(
    r"^pygments/(lexers|styles)/(?!__init__|_mapping|python|diff)|^(dill|isort/_vendored)/"
    r"|^sqlalchemy/(testing|dialects/(mssql|mysql|oracle))/"
)


def read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def save(name: str, content: bytes) -> int:
    # Not ".gz": some hosts would unpack that on the way, and others would not.
    return (OUTPUT / f"{name}.bin").write_bytes(gzip.compress(content, compresslevel=6, mtime=0))


def pack_interpreter() -> dict[str, int]:
    stdlib = read_zip(PYODIDE / "python_stdlib.zip")
    caches = {f"{name}c": bytecode(code, f"{STDLIB}/{name}") for name, code in stdlib.items() if name.endswith(".py")}
    parts = {
        "loader": (PYODIDE / "pyodide.mjs").read_bytes(),
        "glue": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        # pylint reads the sources; imports take the bytecode.
        "stdlib": as_zip(stdlib | caches, deflated_suffix=".py"),
    }
    return {name: save(f"core-{name}", content) for name, content in parts.items()}


def pack_wheel(wheel: Path) -> tuple[str, dict[str, object]]:
    files = as_on_linux({name: content for name, content in read_zip(wheel).items() if not DROPPED.search(name)})
    caches = compiled({name: content for name, content in files.items() if not SOURCE_ONLY.search(name)})
    name, facts = describe(files)
    return name, facts | {"bytes": save(name, as_zip(files | caches))}


packages = dict(pack_wheel(wheel) for wheel in sorted(WHEELS.glob("*.whl")))
(OUTPUT / "manifest.json").write_text(json.dumps({"core": pack_interpreter(), "packages": packages}))
(OUTPUT / "default-index.json").write_text(json.dumps(PYPI_URL))

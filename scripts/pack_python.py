"""Runs inside Pyodide. Turns each wheel, and the interpreter, into a gzipped zip of sources and bytecode."""

import gzip
import importlib.util
import io
import json
import marshal
import re
import sys
import warnings
import zipfile
from email.parser import BytesParser
from pathlib import Path

WHEELS, OUTPUT, PYODIDE = Path("/wheels"), Path("/output"), Path("/pyodide")
SITE_PACKAGES = "/lib/python3.14/site-packages"
STDLIB = "/lib/python314.zip"
UNCHECKED_HASH = (1).to_bytes(4, "little")

DROPPED = re.compile(r"\.(so|c|pyi)$|\.dist-info/(RECORD|WHEEL)$|/$")
# Nothing here is imported in a normal check, so its bytecode would only lengthen the download.
SOURCE_ONLY = re.compile(r"^pygments/(lexers|styles)/(?!__init__|_mapping|python|diff)|^(dill|isort/_vendored)/")

Files = dict[str, bytes]


def bytecode(source: bytes, path: str) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source) + marshal.dumps(code)


def read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_zip(files: Files, deflated_suffix: str | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            is_deflated = deflated_suffix is not None and name.endswith(deflated_suffix)
            archive.writestr(
                zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED if is_deflated else zipfile.ZIP_STORED
            )
    return buffer.getvalue()


def save(name: str, content: bytes) -> int:
    # Not ".gz": some hosts would unpack that on the way, and others would not.
    return (OUTPUT / f"{name}.bin").write_bytes(gzip.compress(content, compresslevel=6, mtime=0))


def pack_interpreter() -> dict[str, int]:
    stdlib = read_zip(PYODIDE / "python_stdlib.zip")
    compiled = {f"{name}c": bytecode(code, f"{STDLIB}/{name}") for name, code in stdlib.items() if name.endswith(".py")}
    parts = {
        "loader": (PYODIDE / "pyodide.mjs").read_bytes(),
        "glue": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        # pylint reads the sources; imports take the bytecode.
        "stdlib": as_zip(stdlib | compiled, deflated_suffix=".py"),
    }
    return {name: save(f"core-{name}", content) for name, content in parts.items()}


def pack_wheel(wheel: Path) -> tuple[str, dict[str, object]]:
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    files = {name: content for name, content in read_zip(wheel).items() if not DROPPED.search(name)}
    metadata = BytesParser().parsebytes(next(files[name] for name in files if name.endswith(".dist-info/METADATA")))
    sources = [name for name in files if name.endswith(".py")]
    for source in sources:
        if not SOURCE_ONLY.search(source):
            files[importlib.util.cache_from_source(source)] = bytecode(files[source], f"{SITE_PACKAGES}/{source}")
    requirements = [Requirement(line) for line in metadata.get_all("Requires-Dist", [])]
    needed = [each for each in requirements if each.marker is None or each.marker.evaluate({"extra": ""})]
    name = canonicalize_name(metadata["Name"])
    return name, {
        "version": metadata["Version"],
        "modules": sorted({source.split("/")[0].removesuffix(".py") for source in sources}),
        "requires": sorted({canonicalize_name(each.name) for each in needed}),
        "bytes": save(name, as_zip(files)),
    }


def main() -> None:
    warnings.simplefilter("ignore", SyntaxWarning)
    sys.path.append(str(next(WHEELS.glob("packaging-*.whl"))))
    packages = dict(pack_wheel(wheel) for wheel in sorted(WHEELS.glob("*.whl")))
    (OUTPUT / "manifest.json").write_text(json.dumps({"core": pack_interpreter(), "packages": packages}))


main()

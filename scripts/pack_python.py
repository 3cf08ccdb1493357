"""Runs inside Pyodide. Turns each wheel, and the interpreter, into a gzipped zip of sources and bytecode."""

import gzip
import json
import re
import zipfile
from email.message import Message
from email.parser import BytesParser
from pathlib import Path

import pyodide
from micropip.package_index import PYPI_URL
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from _tabwright.packing import LINUX, Files, as_on_linux, as_zip, bytecode, compiled, modules_in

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
    # CPython always names a file and a folder of certificates, even ones that do not exist, and httpx2 counts on it.
    stdlib["_ssl.py"] = stdlib["_ssl.py"].replace(
        b'None, "SSL_CERT_DIR", None', b'"/etc/ssl/cert.pem", "SSL_CERT_DIR", "/etc/ssl/certs"'
    )
    caches = {f"{name}c": bytecode(code, f"{STDLIB}/{name}") for name, code in stdlib.items() if name.endswith(".py")}
    parts = {
        "loader": (PYODIDE / "pyodide.mjs").read_bytes(),
        "glue": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "wasm": Path("/hooked.wasm").read_bytes(),
        # pylint reads the sources; imports take the bytecode.
        "stdlib": as_zip(stdlib | caches, deflated_suffix=".py"),
    }
    return {name: save(f"core-{name}", content) for name, content in parts.items()}


def metadata_of(files: Files) -> Message:
    return BytesParser().parsebytes(
        files[min((name for name in files if name.endswith(".dist-info/METADATA")), key=len)]
    )


def pack_wheel(wheel: Path) -> tuple[str, dict[str, object]]:
    files = as_on_linux({name: content for name, content in read_zip(wheel).items() if not DROPPED.search(name)})
    caches = compiled({name: content for name, content in files.items() if not SOURCE_ONLY.search(name)})
    metadata = metadata_of(files)
    name, lines = canonicalize_name(metadata["Name"]), metadata.get_all("Requires-Dist", [])
    needed = [
        each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(LINUX | {"extra": ""})
    ]
    return name, {
        "version": metadata["Version"],
        "modules": modules_in(files),
        "requires": sorted({canonicalize_name(each.name) for each in needed}),
        "bytes": save(name, as_zip(files | caches)),
        "requirements": lines,
    }


def pack_resolver(packages: dict[str, dict[str, object]]) -> dict[str, object]:
    """What only the resolver reads is served as a package, so that the page itself need not load it."""
    host = re.search(r"`(https://[^`]*)\$\{\w+\}(/full/)`", (PYODIDE / "pyodide.mjs").read_text())
    lines = {name: facts.pop("requirements") for name, facts in packages.items()}
    known = {
        "distribution": f"{host[1]}{pyodide.__version__}{host[2]}",
        "lock": json.loads((PYODIDE / "pyodide-lock.json").read_bytes()),
        "bundled": {
            name: {"version": facts["version"], "requirements": lines[name]}
            for name, facts in packages.items()
            if name != "resolvelib"
        },
    }
    size = save("resolver", as_zip({"resolver.json": json.dumps(known).encode()}))
    return {"version": pyodide.__version__, "modules": [], "requires": ["packaging", "resolvelib"], "bytes": size}


# micropip is here only to name the default index.
packages = dict(pack_wheel(wheel) for wheel in sorted(WHEELS.glob("*.whl")) if not wheel.name.startswith("micropip-"))
packages["resolver"] = pack_resolver(packages)
(OUTPUT / "manifest.json").write_text(json.dumps({"core": pack_interpreter(), "packages": packages}))
(OUTPUT / "default-index.json").write_text(json.dumps(PYPI_URL))

"""Turns an installed package into the archive that an interpreter unpacks. Also used when the page is built."""

import importlib.util
import io
import marshal
import re
import warnings
import zipfile
from collections.abc import Iterable
from email.parser import BytesParser

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

SITE_PACKAGES = "/lib/python3.14/site-packages"
UNCHECKED_HASH = (1).to_bytes(4, "little")
MODULE = re.compile(r"([^\W\d]\w*)(?:\.py$|\.[^/]*so$|/.*\.(?:py|so)$)")

LINUX = {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "x86_64", "os_name": "posix"}
# Left alone, these would send requests through the browser's `fetch`, and fail otherwise than an offline machine does.
BROWSER_BRANCHES = ["httpx2/_transports/__init__.py"]

Files = dict[str, bytes]


def as_on_linux(files: Files) -> Files:
    branching = (name for name in BROWSER_BRANCHES if name in files)
    return files | {name: files[name].replace(b'sys.platform == "emscripten"', b"False") for name in branching}


def bytecode(source: bytes, path: str) -> bytes:
    with warnings.catch_warnings(action="ignore"):
        code = compile(source, path, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source) + marshal.dumps(code)


def compiled(files: Files) -> Files:
    """The cache files for the sources. One that does not compile is left to fail if it is ever imported."""
    caches = {}
    for name in (name for name in files if name.endswith(".py")):
        try:
            caches[importlib.util.cache_from_source(name)] = bytecode(files[name], f"{SITE_PACKAGES}/{name}")
        except SyntaxError:
            continue
    return caches


def as_zip(files: Files, deflated_suffix: str | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            is_deflated = deflated_suffix is not None and name.endswith(deflated_suffix)
            method = zipfile.ZIP_DEFLATED if is_deflated else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def describe(files: Files, extras: Iterable[str] = ()) -> tuple[str, dict[str, object]]:
    """A package's name, and its version, its top-level modules and the packages that it needs."""
    path = min((name for name in files if name.endswith(".dist-info/METADATA")), key=len)
    metadata = BytesParser().parsebytes(files[path])
    requirements = [Requirement(line) for line in metadata.get_all("Requires-Dist", [])]
    needed = [
        each
        for each in requirements
        if each.marker is None or any(each.marker.evaluate(LINUX | {"extra": extra}) for extra in ("", *extras))
    ]
    return canonicalize_name(metadata["Name"]), {
        "version": metadata["Version"],
        "modules": sorted({match[1] for name in files if (match := MODULE.match(name))}),
        "requires": sorted({canonicalize_name(each.name) for each in needed}),
    }

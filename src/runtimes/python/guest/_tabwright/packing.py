"""Turns an installed package into the archive that an interpreter unpacks. Also used when the page is built."""

import importlib.util
import io
import marshal
import re
import warnings
import zipfile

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
        except (SyntaxError, ValueError, RecursionError, MemoryError):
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


def modules_in(files: Files) -> list[str]:
    return sorted({match[1] for name in files if (match := MODULE.match(name))})

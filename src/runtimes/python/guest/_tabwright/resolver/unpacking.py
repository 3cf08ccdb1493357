"""Lays out a wheel or a source archive as an installer would, without running any of its code."""

import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from email.parser import BytesParser

from _tabwright.packing import Files, as_on_linux
from _tabwright.resolver.releases import Form, Release

MAX_UNPACKED_MB = 200
MAX_FILES = 30_000
NEEDS_COMPILER = re.compile(r"^(?!(tests?|docs?|examples?)/).*\.(c|cc|cpp|pyx|rs|f90)$")
# Only compilers and translators read these.
NEVER_READ = re.compile(r"\.(po|pyx|pxd|a)$|-linux-(gnu|musl)\w*\.so$")
IN_DATA = re.compile(r"^[^/]+\.data/(purelib/|platlib/)?")


class Refused(Exception):
    """A file cannot be had or used. The message completes “x could not be installed:”."""

    def __init__(self, reason: str, may_recover: bool = False) -> None:
        super().__init__(reason)
        self.may_recover = may_recover


def members_of(content: bytes) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for each in archive.infolist():
                if not each.is_dir():
                    yield each.filename, each.file_size, lambda each=each: archive.read(each)
    else:
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:gz") as tar:
            for member in tar:
                if member.isfile():
                    yield member.name, member.size, lambda member=member: tar.extractfile(member).read()


def read_archive(release: Release, content: bytes, is_wanted: Callable[[str], object] = bool) -> Files:
    files, total = {}, 0
    try:
        for count, (name, size, read) in enumerate(members_of(content), 1):
            total += size
            if total > MAX_UNPACKED_MB * 1e6 or count > MAX_FILES:
                raise Refused(f"{release} holds more than {MAX_UNPACKED_MB} MB or {MAX_FILES:,} files")
            path = name.removeprefix("./")
            if is_wanted(path) and not {"", ".."} & set(path.split("/")):
                files[path] = read()
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise Refused(f"the archive of {release} is damaged") from error
    return files


def requirements_in_egg(text: str) -> Iterator[str]:
    """setuptools lists them in sections named `[extra:marker]`."""
    markers: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            extra, _, marker = line.strip("[]").partition(":")
            markers = [*([f"({marker})"] if marker else []), *([f'extra == "{extra}"'] if extra else [])]
        else:
            yield f"{line}; {' and '.join(markers)}" if markers else line


def from_source(release: Release, archive: Files) -> Files:
    """What a build would give, going by the records that the author's own build left in the archive."""
    files = {name.partition("/")[2]: content for name, content in archive.items()}
    if any(NEEDS_COMPILER.match(name) for name in files):
        raise Refused(f"{release} has only a source archive, which needs a compiler")
    stem = release.name.replace("-", "_")
    listing = min((name for name in files if name.endswith(".egg-info/top_level.txt")), key=len, default=None)
    egg = listing.removesuffix("top_level.txt") if listing else "/"
    modules = files[listing].decode().split() if listing else [stem]
    for root in dict.fromkeys([re.sub(r"[^/]*/$", "", egg), "", "src/", "lib/"]):
        below = {name.removeprefix(root): content for name, content in files.items() if name.startswith(root)}
        found = {name: content for name, content in below.items() if name.split("/")[0].removesuffix(".py") in modules}
        if found and "PKG-INFO" in files:
            break
    else:
        raise Refused(f"{release} has only a source archive, which would have to be built")

    metadata = files["PKG-INFO"]
    if not BytesParser().parsebytes(metadata, headersonly=True).get_all("Requires-Dist"):
        lines = requirements_in_egg(files.get(f"{egg}requires.txt", b"").decode())
        metadata = "".join(f"Requires-Dist: {line}\n" for line in lines).encode() + metadata
    info = f"{stem}-{release.version}.dist-info"
    records = {
        f"{info}/{name}": files[egg + name] for name in ("entry_points.txt", "top_level.txt") if egg + name in files
    }
    # A careless `find_packages()` lists these, and they would hide the project's own.
    found = {name: content for name, content in found.items() if not name.startswith(("tests/", "test/"))}
    return found | records | {f"{info}/METADATA": metadata}


def from_wheel(archive: Files) -> Files:
    files = {}
    for name, content in archive.items():
        data = IN_DATA.match(name)
        if not data or data[1]:
            files[name[data.end() :] if data else name] = content
    # pytest would rewrite the assertions of every file that a plugin's record lists, in each check.
    if any(name.endswith(".dist-info/entry_points.txt") and b"[pytest11]" in files[name] for name in files):
        return {name: content for name, content in files.items() if not name.endswith(".dist-info/RECORD")}
    return files


def installed_files(release: Release, content: bytes) -> Files:
    """By their paths in site-packages, which is also searched for shared libraries."""
    if release.form == Form.SOURCE:
        return from_source(release, read_archive(release, content))
    files = from_wheel(read_archive(release, content, lambda name: not NEVER_READ.search(name)))
    if release.form == Form.LINUX_WHEEL:
        files = {name: content for name, content in files.items() if not content.startswith(b"\x7fELF")}
    return as_on_linux(files)


def metadata_in(release: Release, content: bytes) -> bytes:
    is_metadata = re.compile(r"[^/]+\.dist-info/METADATA").fullmatch
    files = (
        installed_files(release, content)
        if release.form == Form.SOURCE
        else read_archive(release, content, is_metadata)
    )
    for name in filter(is_metadata, files):
        return files[name]
    raise Refused(f"the wheel of {release} has no metadata")

"""The resolver, against an index that is held in memory."""

import asyncio
import io
import itertools
import json
import random
import tarfile
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from _tabwright.resolver import unpacking
from _tabwright.resolver.planning import Planner
from _tabwright.resolver.releases import Form, Release, Target, releases_on
from _tabwright.resolver.sources import Sources
from _tabwright.resolver.unpacking import Refused, installed_files

INFO = {"python": "3.14.2", "abi_version": "2026_0"}
PURE, LINUX, WASM = "py3-none-any", "cp314-cp314-manylinux2014_x86_64", "cp314-cp314-pyemscripten_2026_0_wasm32"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"x-1/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def wheel(needs):
    return zipped({"x.dist-info/METADATA": "Name: x\n" + "".join(f"Requires-Dist: {line}\n" for line in needs)})


class World:
    """Packages are given as {"name version [tag]": [requirement, ...]}."""

    def __init__(self, index, bundled=None, locked=None):
        self.files, self.pages, self.asked, self.down = {}, {}, [], set()
        self.bundled = {
            key.split()[0]: {"version": key.split()[1], "requirements": needs} for key, needs in (bundled or {}).items()
        }
        for key, needs in index.items():
            name, version, tag = [*key.split(), PURE][:3]
            self.add(name, f"{name.replace('-', '_')}-{version}-{tag}.whl", wheel(needs))
        self.locked = {}
        for key, depends in (locked or {}).items():
            name, version, kind = [*key.split(), "package"][:3]
            entry = {"version": version, "file_name": f"{name}.whl", "sha256": "0", "package_type": kind}
            self.locked[name] = entry | {"depends": depends}
            self.files[f"http://cdn/{name}.whl"] = wheel([])

    def add(self, name, filename, content, **more):
        self.files[f"http://files/{filename}"] = content
        self.pages.setdefault(name, []).append({"filename": filename, "url": f"http://files/{filename}", **more})

    async def fetch(self, url):
        self.asked.append(url)
        if any(url.startswith(each) for each in self.down):
            raise Refused("it is down", may_recover=True)
        if url.startswith("http://index/"):
            files = self.pages.get(url.split("/")[-2])
            return files and json.dumps({"files": files}).encode()
        return self.files.get(url.partition("#")[0])

    def plan(self, *lines, index="http://index"):
        sources = Sources(self.fetch, index, "http://cdn/", {"info": INFO, "packages": self.locked}, self.bundled)
        declared = [line if isinstance(line, tuple) else (line, "requirements.txt") for line in lines]
        result = asyncio.run(Planner(sources, ["pytest"]).plan(declared))
        self.problems, self.notes, self.fetched = result["problems"], result["notes"], result["fetched"]
        self.kinds = {each["line"]: each["kind"] for each in self.problems}
        return dict.fromkeys(result["bundled"], "bundled") | {each["name"]: each["version"] for each in self.fetched}


WEB = {"web 2": ["model>=2"], "web 1": ["model", "kit<2"], "model 1": [], "model 3": [], "kit 1": []}
BUNDLE = {
    "web 3": ["model>=2", "kit"],
    "model 2": ["mail; extra == 'email'"],
    "kit 2": [],
    "mail 1": [],
    "pytest 9": [],
}


@pytest.mark.parametrize("lines", [*itertools.permutations(["web", "model<2", "kit"])])
def test_goes_back_whatever_the_order_and_bundled_versions_give_way(lines):
    world = World(WEB, BUNDLE)
    assert world.plan(*lines) == {"web": "1", "model": "1", "kit": "1"}
    assert world.problems == []


def test_bundled_versions_that_satisfy_need_no_index():
    world = World(WEB, BUNDLE)
    assert world.plan("Model[EMail]>=2", "web") == dict.fromkeys(["web", "model", "kit", "mail"], "bundled")
    assert world.asked == []


def test_a_conflict_is_named_and_spares_the_rest():
    world = World(WEB | {"other 1": []}, BUNDLE)
    assert world.plan("model<2", "other", "web>=2") == {"model": "1", "other": "1", "web": "1", "kit": "1"}
    [problem] = world.problems
    assert problem["reason"] == "the project asks for model<2, and web 3 needs model>=2"
    assert (problem["line"], problem["kind"], problem["isInOneFile"]) == ("web>=2", "conflicting", True)
    world.plan("model<2", ("web>=2", "requirements-dev.txt"))
    assert world.problems[0]["isInOneFile"] is False


def test_markers_are_judged_as_on_linux_and_what_cannot_run_is_left_out():
    needs = [
        "posix; sys_platform == 'linux'",
        "green; platform_machine == 'x86_64'",
        "zones; sys_platform == 'emscripten'",
        "colours; os_name == 'nt'",
        "old; python_version < '3.14'",
        "fast; extra == 'speed'",
        "uvloop; extra == 'speed'",
    ]
    others = ["posix 1", f"green 1 {LINUX}", "zones 1", "colours 1", "old 1", "fast 1", "unix 1"]
    world = World({"a 1": needs} | dict.fromkeys(others, []))
    chosen = world.plan("a[speed]", "unix; sys_platform == 'linux'", "colours; sys_platform == 'win32'")
    assert sorted(chosen) == ["a", "fast", "posix", "unix", "zones"]
    assert world.kinds == {"a[speed]": "partial"}


def test_each_line_that_cannot_be_had_says_why():
    world = World({"fine 1": [], f"built 1 {LINUX}": [], "user 1": ["built"], "down 1": []})
    world.down.add("http://index/down")
    assert sorted(world.plan("built", "down", "fine", "fine2", "user", "fine==7", "x==!")) == ["user"]
    assert {each["line"]: each["reason"] for each in world.problems} == {
        "built": "built 1 has no build that runs in a browser",
        "down": "it is down",
        "fine": "the index has no fine==7 for Python 3.14",
        "fine==7": "the index has no fine==7 for Python 3.14",
        "fine2": "the index has no fine2",
        "user": "user 1 needs built, and built 1 has no build that runs in a browser",
        "x==!": "it is not a valid requirement",
    }
    assert [each["line"] for each in world.problems if each.get("mayRecover")] == ["down"]


def test_an_older_version_is_used_only_within_its_major_version():
    index = {"schema 4.2": ["rust"], "schema 4.1": [], "plot 2": ["frame"], "plot 1": []}
    world = World(index | {f"rust 1 {LINUX}": [], f"frame 1 {LINUX}": []})
    assert world.plan("schema", "plot") == {"schema": "4.1", "plot": "2"}
    assert world.kinds == {"plot": "unavailable"}
    assert "schema 4.1" in world.notes[0]


def test_a_search_for_an_older_version_is_short():
    world = World({f"big 1.{minor}": ["rust"] for minor in range(400)} | {f"rust 1 {LINUX}": []})
    assert world.plan("big") == {"big": "1.399"}
    assert len(world.asked) < 70


def test_a_version_that_cannot_run_has_a_stand_in():
    index = {"model 1.5": ["core==1"], f"core 1 {LINUX}": [], f"array 1 {LINUX}": [], f"array 2 {WASM}": []}
    world = World(index | {"plugin 1": ["pytest<8"], "plugin 2": ["pytest"]}, BUNDLE)
    chosen = world.plan("model==1.5", "array==1", "plugin==1", "kit==0.1")
    assert chosen == {"model": "bundled", "array": "2", "plugin": "2", "pytest": "bundled", "kit": "bundled"}
    assert sorted(each["used"] for each in world.problems) == ["array 2", "kit 2", "model 2", "plugin 2"]


def test_without_an_index_the_bundled_versions_stand_in():
    world = World(WEB, BUNDLE, {"frame 1": []})
    assert world.plan("model[email]<2", "frame", index="") == {"model": "bundled", "mail": "bundled"}
    assert (world.kinds, world.asked) == ({"model[email]<2": "substituted", "frame": "unavailable"}, [])


def test_pre_releases_yanked_files_and_other_pythons_are_passed_over():
    world = World({"a 1": [], "a 5rc1": []})
    world.add("a", f"a-2-{PURE}.whl", wheel([]), yanked="broken")
    world.add("a", f"a-3-{PURE}.whl", wheel([]), **{"requires-python": "<3.14"})
    assert [world.plan(line)["a"] for line in ("a", "a==2", "a>=5rc1")] == ["1", "2", "5rc1"]


def test_published_metadata_spares_the_wheels():
    world = World({"b 1": []})
    world.add("a", f"a-1-{PURE}.whl", b"", **{"core-metadata": True})
    world.files[f"http://files/a-1-{PURE}.whl.metadata"] = b"Name: a\nRequires-Dist: b\n"
    assert world.plan("a") == {"a": "1", "b": "1"}


def test_the_distribution_brings_dependencies_and_libraries_and_the_index_is_the_fallback():
    locked = {"frame 1": ["array", "libblas"], "array 1": [], "libblas 3 shared_library": ["libm"]}
    index = {f"frame 2 {LINUX}": [], f"array 2rc1 {WASM}": [], "libblas 9": []}
    world = World(index, locked=locked | {"libm 1 shared_library": []})
    assert world.plan("frame") == {"frame": "1", "array": "1", "libblas": "3", "libm": "1"}
    assert {each["line"] for each in world.fetched} == {"frame"}
    assert all(each["url"].endswith("#sha256=0") for each in world.fetched)
    world.down.add("http://cdn/")
    assert world.plan("frame", "array") == {"array": "2rc1"}
    assert [(each["line"], each["reason"], each["mayRecover"]) for each in world.problems] == [
        ("frame", "it is down", True)
    ]


def test_a_source_archive_is_laid_out_unless_it_needs_a_build():
    egg = {"top_level.txt": "opt\ntests\n", "requires.txt": "b\n\n[more]\nc\n\n[:os_name=='nt']\nd\n"}
    source = {"PKG-INFO": "Name: a\n", "setup.py": "", "src/opt/__init__.py": "", "src/tests/x.py": ""}
    source |= {f"src/a.egg-info/{name}": text for name, text in egg.items()}
    world = World({"b 1": [], "c 1": [], "d 1": [], f"yaml 2 {LINUX}": [], f"pyyaml 2 {LINUX}": []})
    world.add("a", "a-1.tar.gz", tarred(source))
    world.add("ext", "ext-1.tar.gz", tarred({"PKG-INFO": "", "ext.py": "", "speed.c": ""}))
    world.add("yaml", "yaml-1.tar.gz", tarred({"PKG-INFO": "", "yaml.py": ""}))
    assert sorted(world.plan("a[more]", "ext", "yaml", "pyyaml")) == ["a", "b", "c", "pyyaml"]
    assert world.kinds == {"ext": "unavailable", "yaml": "unavailable"}
    files = installed_files(Release("a", Version("1"), Form.SOURCE), tarred(source))
    assert sorted(files) == ["a-1.dist-info/METADATA", "a-1.dist-info/top_level.txt", "opt/__init__.py"]


def test_a_wheel_stays_in_its_folder_and_within_limits(monkeypatch):
    release = Release("a", Version("1"), Form.LINUX_WHEEL)
    names = ["a.py", "../up.py", "/root.py", "a-1.data/purelib/b.py", "a-1.data/scripts/run"]
    content = zipped(dict.fromkeys(names, "") | {"fast.abi3.so": b"\x7fELF"})
    assert sorted(installed_files(release, content)) == ["a.py", "b.py"]
    with pytest.raises(Refused, match="damaged"):
        installed_files(release, content[:-40])
    monkeypatch.setattr(unpacking, "MAX_FILES", 3)
    with pytest.raises(Refused, match="more than"):
        installed_files(release, content)


def test_any_html_page_is_read_without_error():
    link = (
        f'<A HREF="../f/A_b-1.0-{PURE}.whl#sha256=ab" data-requires-python="&gt;=3.9" data-core-metadata="true">x</A>'
    )
    [release] = releases_on(link.encode(), "http://i/s/a-b/", "a-b", Target(INFO))
    assert release.url == f"http://i/s/f/A_b-1.0-{PURE}.whl#sha256=ab"
    assert release.metadata_url == f"http://i/s/f/A_b-1.0-{PURE}.whl.metadata"
    dice, target = random.Random(1), Target(INFO)
    for _ in range(500):
        letters = list(link)
        for _ in range(3):
            letters[dice.randrange(len(letters))] = dice.choice(["", "-", ".", '"', "#", "<", "é", " "])
        assert all(each.name == "a-b" for each in releases_on("".join(letters).encode(), "http://i/", "a-b", target))


@pytest.mark.parametrize("seed", range(150))
def test_finds_a_set_exactly_when_trying_every_one_does(seed):
    dice, names, versions = random.Random(seed), "abcd", "123"

    def some_needs(among, most):
        chosen = dice.sample(among, dice.randint(0, min(most, len(among))))
        return [name + dice.choice(["", "<3", ">1", "==1", "==2", "==3", "!=2"]) for name in chosen]

    everything = {f"{name} {each}": some_needs(names.replace(name, ""), 2) for name in names for each in versions}
    bundled = {key: everything[key] for key in ("a 2", "c 3")}
    lines = ["a", *some_needs(names, 3)]

    def holds(chosen):
        needs = [*lines, *(line for item in chosen.items() for line in everything[" ".join(item)])]
        return all(each.name in chosen and chosen[each.name] in each.specifier for each in map(Requirement, needs))

    every_set = itertools.product(["", *versions], repeat=len(names))
    exists = any(holds({name: each for name, each in zip(names, one, strict=True) if each}) for one in every_set)
    world = World(everything, bundled)
    chosen = {
        name: world.bundled[name]["version"] if each == "bundled" else each for name, each in world.plan(*lines).items()
    }
    assert set(world.kinds.values()) == (set() if exists else {"conflicting"})
    assert holds(chosen) == exists

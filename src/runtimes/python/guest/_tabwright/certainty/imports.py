"""Whether a failed import is sure to fail for the project's user too."""

import re
import sys
from pathlib import Path

from astroid import nodes

from _tabwright import PROJECT
from _tabwright.certainty.guards import ANY_ERROR, caught_around, depends_on_environment
from _tabwright.certainty.project import FOR_TESTS, Project, path_of
from _tabwright.certainty.values import is_closed_module, is_set_from_outside

# Run by a tool that brings its own packages, or by a reader who installs what the example needs.
BESIDE_THE_PRODUCT = re.compile(
    r"^/(docs?|examples?|samples?|bench|benchmarks?|contrib|extras)/|/(setup|noxfile|fabfile|dodo|hatch_build)\.py$"
)
CHANGES_THE_PATH = re.compile(r"sys\.(path|meta_path|modules\[)|syspath_prepend|addsitedir|__path__")
# Packages whose name does not hold their module's.
PACKAGE_OF = {
    **{"pil": "pillow", "bs4": "beautifulsoup4", "sklearn": "scikit_learn", "skimage": "scikit_image"},
    **{"cv2": "opencv", "attr": "attrs", "pkg_resources": "setuptools", "mysqldb": "mysqlclient", "fitz": "pymupdf"},
    **{"rest_framework": "djangorestframework", "crypto": "pycryptodome", "bson": "pymongo", "grpc": "grpcio"},
}
WRITTEN_BY_A_BUILD = {"_version", "version", "__version__", "_build_info"}


def is_declared(module: str, project: Project) -> bool:
    name = PACKAGE_OF.get(module.lower(), module.lower().lstrip("_"))
    spelling = re.compile(rf"(^|_)(py|python)?{re.escape(name).replace('_', '_?')}(py|python|\d+)?($|_)")
    return any(map(spelling.search, project.declared))


def is_optional_elsewhere(name: str, project: Project) -> bool:
    if project.matching(name, rf"(importorskip|find_spec)\(\s*['\"]{name}\b"):
        return True
    for module in project.modules_matching(name, rf"(?m)^\s+(import|from) {name}\b"):
        for each in module.nodes_of_class((nodes.Import, nodes.ImportFrom)):
            names = [each.modname] if isinstance(each, nodes.ImportFrom) else [full for full, _ in each.names]
            is_named = any(f"{full}.".startswith(f"{name}.") for full in names)
            if is_named and caught_around(each) & {"ImportError", "ModuleNotFoundError"}:
                return True
    return False


def may_be_built(name: str, project: Project) -> bool:
    """A build makes it, from C or Cython, from a stub's twin or from the version in git."""
    suffixes = (".pyi", ".pyx", ".c", ".cpp", ".rs", ".so", ".pyd", ".proto")
    stem = re.sub(r"_pb2(_grpc)?$", "", name)
    if any(path.name.partition(".")[0] == stem and path.suffix in suffixes for path in project.files):
        return True
    return name in WRITTEN_BY_A_BUILD and any(re.search("scm|vcs|version", each) for each in project.declared)


def makes_modules(project: Project) -> bool:
    """Its own code, and not only a test's, puts modules where an import finds them."""
    paths = project.matching("sys.m", r"sys\.modules\[[^\n]*\] =|sys\.meta_path")
    return any(not FOR_TESTS.search(path.removeprefix(PROJECT)) for path in paths)


def is_missing_module(node: nodes.Import | nodes.ImportFrom, dotted: str, project: Project) -> bool:
    top, is_relative = dotted.partition(".")[0], bool(getattr(node, "level", None))
    if may_be_built(dotted.rpartition(".")[2], project):
        return False
    if is_relative:
        return not makes_modules(project)
    if top in sys.stdlib_module_names and not any(Path(root, top).exists() for root in project.roots):
        # A part of the library that is left out of this build, unless the rest of it is here.
        return top in sys.modules and top != dotted and not depends_on_environment(node)

    parts = dotted.replace(".", "/")
    is_elsewhere = any(str(path).endswith((f"/{parts}.py", f"/{parts}/__init__.py")) for path in project.files)
    if is_elsewhere:
        # A script sees its own folder, and a tool's settings or the code can add any other.
        beside = Path(node.root().file).parent
        is_beside = any((beside / each).exists() for each in (f"{parts}.py", parts))
        settings = (path for path in project.files if path.suffix in (".toml", ".ini", ".cfg"))
        is_added = any(b"pythonpath" in path.read_bytes().lower() for path in settings)
        is_added = is_added or project.matching("path", CHANGES_THE_PATH.pattern)
        return not (is_beside or is_added or BESIDE_THE_PRODUCT.search(path_of(node)))
    if project.has_module(top):
        return not makes_modules(project)

    source = project.source_of(node)
    # A module for an optional package also imports what that package brings with it.
    neighbours = set(re.findall(r"(?m)^(?:import|from) (\w+)", source)) - {*project.installed, *sys.stdlib_module_names}
    is_integration = any(is_declared(each, project) and not project.has_module(each) for each in neighbours)
    is_added_for_a_moment = node.frame() is not node.root() and CHANGES_THE_PATH.search(source)
    return not (
        caught_around(node) & ANY_ERROR
        or depends_on_environment(node)
        or BESIDE_THE_PRODUCT.search(path_of(node))
        or is_added_for_a_moment
        or is_declared(top, project)
        or is_integration
        or re.search(rf"(?ms)^# /// script.*['\"]{top}\b.*^# ///", source)
        or is_optional_elsewhere(top, project)
        or is_optional_elsewhere(node.root().name, project)
    )


def lacks_name(module: nodes.Module, name: str, project: Project) -> bool:
    """For one of the project's own modules."""
    return (
        is_closed_module(module, project)
        and name not in module.locals
        and not is_set_from_outside(name, project)
        and not may_be_built(name, project)
    )

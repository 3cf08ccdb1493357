"""What the lasting linter keeps between checks: the standard library's trees, and nothing of any project."""

import gc
import sys

import astroid
from astroid import builder, context, modutils, nodes
from astroid.inference_tip import clear_inference_tip_cache
from astroid.interpreter._import import spec, util
from astroid.nodes._base_nodes import LookupMixIn
from pylint.checkers.clear_lru_cache import clear_lru_caches

from _tabwright import PROJECT
from _tabwright.certainty.project import is_own
from _tabwright.lint_shortcuts import searches

trees = astroid.MANAGER.astroid_cache
shadowed: dict[str, nodes.Module] = {}
frozen: set[str] = set()
# A library's table of members, and the project's assignment that astroid has entered in it.
borrowed: list[tuple[dict[str, list[nodes.NodeNG]], nodes.AssignAttr]] = []

enter_assignment = builder.AstroidBuilder.delayed_assattr


def enter_assignment_for_now(self: builder.AstroidBuilder, target: nodes.AssignAttr) -> None:
    """`error.code = 1` gives every `Exception` a `code`, which must not outlive the project that said so."""
    enter_assignment(self, target)
    if not is_own(target):
        return
    try:
        for owner in target.expr.infer():
            holder = owner._proxied if isinstance(owner, astroid.Instance) else owner
            if isinstance(holder, nodes.LocalsDictNodeNG) and not is_own(holder):
                borrowed.extend((table, target) for table in (holder.locals, getattr(holder, "instance_attrs", {})))
    except astroid.InferenceError:
        return


builder.AstroidBuilder.delayed_assattr = enter_assignment_for_now


def forget_project() -> None:
    """Evicts the project's modules and all that was inferred from them."""
    for name, module in list(trees.items()):
        if any(location.startswith(PROJECT) for location in [module.file or "", *(module.path or [])]):
            del trees[name]
    trees.update(shadowed)
    shadowed.clear()
    for table, target in borrowed:
        if target in table.get(target.attrname, []):
            table[target.attrname].remove(target)
            if not table[target.attrname]:
                del table[target.attrname]
    borrowed.clear()
    searches.clear()
    astroid.MANAGER._mod_file_cache.clear()
    clear_inference_tip_cache()
    context._invalidate_cache()
    clear_lru_caches()
    for remembering in (
        LookupMixIn.lookup,
        nodes.ClassDef._metaclass_lookup_attribute,
        modutils._has_init,
        modutils.cached_os_listdir,
        modutils.cached_os_path_isfile,
        util.is_namespace,
        spec._find_spec,
        *(finder.find_module for finder in spec._SPEC_FINDERS),
    ):
        remembering.cache_clear()
    for path in [path for path in sys.path_importer_cache if path.startswith(PROJECT)]:
        del sys.path_importer_cache[path]


def make_way_for(own_names: set[str]) -> None:
    """Sets aside the library modules that the project shadows, until it is forgotten."""
    for name in list(trees):
        if name.partition(".")[0] in own_names and name not in sys.builtin_module_names:
            shadowed[name] = trees.pop(name)


def collect_garbage() -> None:
    """The library's trees stay for good, so each is walked only once."""
    gc.collect()
    if not frozen.issuperset(trees):
        frozen.update(trees)
        gc.freeze()

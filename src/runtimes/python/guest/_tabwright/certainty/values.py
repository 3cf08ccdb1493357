"""Whether pylint's idea of a value can be trusted: nothing that it cannot see could have changed it."""

import re

from astroid import BoundMethod, InferenceError, Instance, UnboundMethod, Uninferable, nodes, objects
from pylint.checkers.utils import has_known_bases, safe_infer

from _tabwright.certainty.guards import bindings_of, last_name
from _tabwright.certainty.project import Project, is_own

# They leave a function's parameters, and a class's members, as they are written.
HARMLESS_DECORATORS = {
    *("staticmethod", "classmethod", "abstractmethod", "property", "cached_property", "setter", "override", "final"),
    *("cache", "lru_cache", "contextmanager", "asynccontextmanager", "deprecated"),
    *("dataclass", "total_ordering", "unique", "runtime_checkable"),
}
PLAIN_METACLASSES = {"type", "ABCMeta", "EnumType", "EnumMeta"}
GROWS_MEMBERS = re.compile(r"\b(setattr|__setattr__|vars|locals)\(|__dict__(\[|\.update|\.setdefault| =)|\.__class__ =")
GROWS_NAMES = re.compile(
    r"\b(globals|locals|vars)\(\)|\bexec\(|sys\.modules\[|(?m:^def __getattr__|^__getattr__\b)|\b__path__\b"
    r"|\bglobal_enum\b|\._convert_\("
)
SHAPED_BY_CODE = {"__new__", "__init_subclass__", "__getattr__", "__getattribute__", "__get__"}


def only_value(node: nodes.NodeNG) -> object | None:
    """What the node is, if every path gives the same kind of thing."""
    try:
        values = list(node.infer())
    except InferenceError:
        return None
    if any(each is Uninferable or isinstance(each, nodes.Unknown) for each in values):
        return None
    kinds = {id(each._proxied if isinstance(each, Instance) else function_of(each)) for each in values}
    return values[0] if len(kinds) == 1 else None


def function_of(value: object) -> object:
    while isinstance(value, BoundMethod | UnboundMethod):
        value = value._proxied
    return value


def passes_arguments_on(decorator: nodes.NodeNG) -> bool:
    """The project's own decorator, which returns the function or a wrapper that calls it with the same arguments."""
    function = safe_infer(decorator)
    if not isinstance(function, nodes.FunctionDef) or not is_own(function) or len(function.args.arguments) != 1:
        return False
    [wrapped] = function.argnames()
    wrappers = [each for each in function.body if isinstance(each, nodes.FunctionDef)]
    returned = [each.value for each in function.nodes_of_class(nodes.Return, skip_klass=nodes.FunctionDef)]
    if not returned or not all(isinstance(each, nodes.Name) for each in returned) or len(function.locals[wrapped]) > 1:
        return False
    if {each.name for each in returned} - {wrapped, *(each.name for each in wrappers)}:
        return False
    for wrapper in wrappers:
        rest, options = wrapper.args.vararg, wrapper.args.kwarg
        body = "\n".join(each.as_string() for each in wrapper.body)
        others = body.replace(f"{wrapped}(*{rest}, **{options})", "")
        if (
            len(wrapper.args.arguments) != 2
            or others == body
            or re.search(rf"\b({rest}|{options})\b|\b{wrapped}\(", others)
        ):
            return False
    return True


def is_as_written(definition: nodes.FunctionDef | nodes.ClassDef | nodes.Lambda) -> bool:
    decorators = getattr(definition, "decorators", None)
    return all(
        last_name(each) in HARMLESS_DECORATORS
        or (isinstance(definition, nodes.FunctionDef) and passes_arguments_on(each))
        for each in (decorators.nodes if decorators else [])
    )


def text_of(node: nodes.NodeNG, project: Project) -> str:
    return "\n".join(project.source_of(node).split("\n")[node.fromlineno - 1 : node.tolineno])


def is_plain_class(cls: nodes.ClassDef) -> bool:
    """Its bases are all known, and no decorator, metaclass or hook reshapes it."""
    metaclass = cls.metaclass()
    # The enum module first sets its classes to None, which leaves pylint unsure of them.
    is_enum = metaclass and metaclass.qname() == "enum.EnumType" and len(cls.bases) == 1
    if not (is_enum or has_known_bases(cls)) or (metaclass and metaclass.name not in PLAIN_METACLASSES):
        return False
    return all(
        is_as_written(each)
        and not SHAPED_BY_CODE & each.locals.keys()
        and not (each._metaclass and not metaclass)
        and not each.is_subtype_of("builtins.type")
        for each in (cls, *cls.ancestors())
        if is_own(each)
    )


def is_closed_class(cls: nodes.ClassDef, project: Project) -> bool:
    """Its members are all written out."""
    own = (each for each in (cls, *cls.ancestors()) if is_own(each))
    return is_plain_class(cls) and not any(GROWS_MEMBERS.search(text_of(each, project)) for each in own)


def is_closed_module(module: nodes.Module, project: Project, seen: tuple[nodes.Module, ...] = ()) -> bool:
    """Its names are all written out, or come by `import *` from modules whose names are."""
    if module in seen:
        return True
    if not is_own(module):
        return module.pure_python and "__getattr__" not in module.locals
    package = f"/{module.name.partition('.')[0]}/"
    has_importer = any(package in path for path in project.matching("meta_path", r"sys\.meta_path"))
    if has_importer or GROWS_NAMES.search(project.source_of(module)):
        return False
    for each in module.nodes_of_class(nodes.ImportFrom):
        if each.names[0][0] == "*":
            try:
                source = each.do_import_module()
            except Exception:
                return False
            listed = source.locals.get("__all__", [])
            is_computed = len(listed) > 1 or re.search(r"__all__\.|__all__ = [^\[(]", project.source_of(source))
            if is_computed or not is_closed_module(source, project, (*seen, module)):
                return False
    return True


def is_set_from_outside(name: str, project: Project) -> bool:
    """Some code stores an attribute of this name on an object other than its `self`."""
    stored = rf"(?<!\bself)\.{name}\s*(:[^=\n]+)?(,[\w., ]+)?=(?!=)|\b(setattr|patch|object)\([^()]*['\".]{name}['\"]"
    return bool(project.matching(name, stored))


def is_self(node: nodes.NodeNG) -> bool:
    if isinstance(node, nodes.Call):
        return last_name(node) in ("super", "type", "cls")
    if isinstance(node, nodes.Attribute):
        return node.attrname == "__class__"
    bindings = node.lookup(node.name)[1] if isinstance(node, nodes.Name) else []
    return any(isinstance(each.parent, nodes.Arguments) for each in bindings)


def class_of(value: object) -> nodes.ClassDef | None:
    if isinstance(value, objects.Super):
        return value._self_class
    cls = value._proxied if isinstance(value, Instance) else value
    return cls if isinstance(cls, nodes.ClassDef) else None


def heir_may_supply(owner: nodes.NodeNG, cls: nodes.ClassDef, name: str, project: Project) -> bool:
    """`self` may be an instance of a subclass, which has its own idea of the name."""
    if not is_self(owner):
        return False
    own = {cls, *cls.ancestors()}
    for heir in project.heirs_of(cls):
        added = (each for each in (heir, *heir.ancestors()) if each not in own)
        if not is_closed_class(heir, project) or any(
            name in each.locals or name in each.instance_attrs for each in added
        ):
            return True
    return False


def is_settled(node: nodes.NodeNG, project: Project, depth: int = 8) -> bool:
    """The way to the node's value passes through nothing that could be replaced or overridden."""
    value = only_value(node)
    if value is None or depth == 0:
        return False
    definition = function_of(value)
    if isinstance(definition, nodes.FunctionDef) and is_own(definition) and not is_as_written(definition):
        return False
    is_reshaped = project.matching("__", r"\.__(class|defaults|kwdefaults|signature)__ = ").count(node.root().file)
    if is_reshaped and not isinstance(definition, nodes.Module):
        return False
    if isinstance(definition, nodes.ClassDef) and not is_plain_class(definition):
        return False
    if isinstance(definition, nodes.NodeNG) and project.is_ambiguous(definition.root(), node.root()):
        return False
    if isinstance(node, nodes.Name):
        if is_placeholder(value) and not is_local(node):
            return False
        if project.matching("nonlocal", rf"\bnonlocal [\w, ]*\b{node.name}\b").count(node.root().file):
            return False
        # astroid looks past the parameters of a lambda in a decorator.
        if any(type(each) is nodes.Lambda and node.name in each.argnames() for each in node.node_ancestors()):
            return False
        return all(is_settled_binding(each, project, depth - 1) for each in bindings_of(node))
    if isinstance(node, nodes.Attribute):
        cls = class_of(only_value(node.expr))
        is_data = isinstance(value, Instance)
        if is_placeholder(value) or (is_data and is_set_from_outside(node.attrname, project)):
            return False
        if cls and is_own(cls) and heir_may_supply(node.expr, cls, node.attrname, project):
            return False
        if cls and is_data and not is_closed_class(cls, project):
            return False
        return is_settled(node.expr, project, depth - 1)
    if isinstance(node, nodes.Call):
        return is_settled(node.func, project, depth - 1) and is_settled_result(node, value, project, depth - 1)
    # A container's items may have changed since it was written.
    return not isinstance(node, nodes.Subscript | nodes.Await | nodes.IfExp | nodes.BoolOp)


def is_settled_binding(target: nodes.AssignName, project: Project, depth: int) -> bool:
    parent = target.parent
    if isinstance(parent, nodes.Assign | nodes.AnnAssign | nodes.NamedExpr):
        return parent.value is not None and is_settled(parent.value, project, depth)
    if isinstance(parent, nodes.Arguments):
        method = parent.parent
        return isinstance(method, nodes.FunctionDef) and target.name in ("self", "cls") and method.is_method()
    if isinstance(parent, nodes.With):
        manager = next(manager for manager, name in parent.items if name is target)
        return last_name(manager) == "open" or (
            class_of(only_value(manager)) is class_of(only_value(target)) and is_settled(manager, project, depth)
        )
    return isinstance(parent, nodes.ExceptHandler | nodes.AugAssign)


def is_settled_result(call: nodes.Call, value: object, project: Project, depth: int) -> bool:
    callee = function_of(only_value(call.func))
    if isinstance(callee, nodes.ClassDef):
        return callee.qname() != "builtins.type" or len(call.args) == 1
    if not isinstance(callee, nodes.FunctionDef):
        return False
    if not is_own(callee):
        # pylint's models of library functions, and its reading of their bodies, are approximate.
        is_known = (class_of(value) or call).root().name in ("builtins", "_pydatetime", "collections")
        return is_known and not is_placeholder(value) and last_name(call) not in ("getattr", "next")
    decorators = {last_name(each) for each in callee.decorators.nodes} if callee.decorators else set()
    if callee.is_abstract() or decorators - {"staticmethod", "classmethod", "cache", "lru_cache", "override"}:
        return False
    returns = callee.nodes_of_class(nodes.Return, skip_klass=(nodes.FunctionDef, nodes.ClassDef))
    is_deferred = isinstance(callee, nodes.AsyncFunctionDef) or callee.is_generator()
    return is_deferred or all(each.value is None or is_settled(each.value, project, depth) for each in returns)


def is_placeholder(value: object) -> bool:
    if isinstance(value, nodes.Const):
        return value.value in (None, Ellipsis) or value.value is NotImplemented
    return isinstance(value, Instance) and value.qname() == "builtins.object"


def is_local(name: nodes.Name) -> bool:
    """Bound once, in the function that reads it."""
    scope = name.frame()
    return isinstance(scope, nodes.FunctionDef) and len(scope.locals.get(name.name, [])) == 1

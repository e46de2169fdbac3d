"""What a module defines, and what each definition uses, read from its syntax tree.

Comments, docstrings and layout do not count.
"""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Definitions = dict[str, tuple[str, list[str]]]
"""For each name at the top of a module, a hash of the statements that bind it, and the full names that they use."""

EFFECTS = ""
"""The name of the statements that may do more than bind a name. They count whenever anything in their module does."""

_COMPILE = {"kernel", "in_place", "helper", "inlined", "intrinsic"}
_ONLY_WRAP = {"cache", "lru_cache", "contextmanager", "dataclass", *_COMPILE}
"""Any other decorator may register what it decorates."""


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def _meaning(node: object) -> object:
    """A syntax tree as nested lists. Empty fields are left out, as each release of Python adds some."""
    if isinstance(node, list):
        return [_meaning(item) for item in node if not _is_docstring(item)]
    if isinstance(node, ast.AST):
        fields = ((name, _meaning(value)) for name, value in ast.iter_fields(node))
        return [type(node).__name__, *((name, value) for name, value in fields if value is not None and value != [])]
    return node


def _imports(path: Path, statement: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that an import in the statement binds, and what it stands for."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield (alias.asname, alias.name) if alias.asname else (first := alias.name.partition(".")[0], first)
        elif isinstance(node, ast.ImportFrom):
            if node.level or node.names[0].name == "*":
                raise ImportError(f"{path}: fingerprints cannot follow relative imports or *; spell the names out")
            yield from ((alias.asname or alias.name, f"{node.module}.{alias.name}") for alias in node.names)


def _is_import(statement: ast.stmt) -> bool:
    is_for_types = isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING"
    return is_for_types or isinstance(statement, ast.Import | ast.ImportFrom)


def _bound(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        decorators = {ast.unparse(one).partition("(")[0] for one in statement.decorator_list}
        return [statement.name] + [EFFECTS] * (not decorators <= _ONLY_WRAP)
    targets: list[ast.AST] = [*statement.targets] if isinstance(statement, ast.Assign) else [statement]
    targets = [statement.target] if isinstance(statement, ast.AnnAssign) else targets
    nodes = [node for target in targets for node in ast.walk(target)]
    is_plain = all(isinstance(node, ast.Name | ast.Tuple | ast.Store) for node in nodes)
    names = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return names + [EFFECTS] * (not is_plain)


def _used(node: ast.AST, attributes: str = "") -> Iterator[str]:
    """The names in some code, each with the attributes that follow it."""
    if isinstance(node, ast.Name):
        yield node.id + attributes
    elif isinstance(node, ast.Attribute):
        yield from _used(node.value, f".{node.attr}{attributes}")
    else:
        for child in ast.iter_child_nodes(node):
            yield from _used(child)


def definitions(path: Path, module: str, source: bytes) -> Definitions:
    """A local name that hides one of the module's is taken for a use of it. That can only repeat a job."""
    binding: dict[str, list[ast.stmt]] = defaultdict(list, {EFFECTS: []})
    meanings: dict[str, set[str]] = defaultdict(set)
    found: Definitions = {}
    for statement in ast.parse(source).body:
        for name, imported in _imports(path, statement) if _is_import(statement) else ():
            meanings[name].add(imported)
            found[name] = "", sorted(meanings[name])
        for name in () if _is_import(statement) or _is_docstring(statement) else _bound(statement):
            meanings[name].add(f"{module}.{name}")
            binding[name].append(statement)
    for name, statements in binding.items():
        inner = [pair for statement in statements for pair in _imports(path, statement)]
        used = {dotted.partition(".") for statement in statements for dotted in _used(statement)}
        uses = {
            meaning + dot + rest
            for first, dot, rest in used
            for meaning in (*meanings.get(first, ()), *(full for local, full in inner if local == first))
        }
        found[name] = hashlib.sha256(ascii([_meaning(statements), sorted(uses)]).encode()).hexdigest(), sorted(uses)
    return found

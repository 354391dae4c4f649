"""Holds each file that a module of _native/ includes to the rules that an import would enforce.

A compiled module has one scope, so Cython lets any included file use any name of any other. Here
each must import for itself, use only files that come before it, and name those in a comment:

    # Uses values/jobs.pxi, lines/owned.pxi.
"""

import builtins
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from Cython.Compiler import ExprNodes, Nodes
from Cython.Compiler.TreeFragment import parse_from_strings

NATIVE = Path("src/fastnono/_native")
INCLUDE = re.compile(r'(?m)^include "(.*)"$')
USES = re.compile(r"(?ms)^# Uses (.*?)\.$")
FUNCTIONS = (Nodes.DefNode, Nodes.CFuncDefNode)
TYPES = ("base_type", "base_type_node", "declarator")  # which are not always a node's children
DEFINITIONS = (Nodes.DefNode, Nodes.CStructOrUnionDefNode, Nodes.CEnumDefItemNode)


def walk(node: Nodes.Node, *, into_functions: bool = True) -> Iterator[Nodes.Node]:
    yield node
    if (
        isinstance(node, (*FUNCTIONS, Nodes.CClassDefNode, Nodes.PyClassDefNode))
        and not into_functions
    ):
        return
    if isinstance(node, Nodes.CStructOrUnionDefNode | Nodes.CArgDeclNode) and not into_functions:
        return
    for attribute in dict.fromkeys([*node.child_attrs, *TYPES]):
        value = getattr(node, attribute, None)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, Nodes.Node):
                yield from walk(child, into_functions=into_functions)


def name_in(declarator: Nodes.Node) -> str:
    while not isinstance(declarator, Nodes.CNameDeclaratorNode):
        declarator = declarator.base
    return declarator.name


def imported_by(node: Nodes.Node) -> list[str]:
    if isinstance(node, Nodes.FromCImportStatNode):
        return [alias or name for _, name, alias in node.imported_names]
    if isinstance(node, Nodes.FromImportStatNode):
        return [target.name for _, target in node.items]
    if isinstance(node, Nodes.CImportStatNode):
        return [node.as_name or node.module_name]
    if isinstance(getattr(node, "rhs", None), ExprNodes.ImportNode):
        return [node.lhs.name]
    return []


def targets_in(node: Nodes.Node) -> list[str]:
    if isinstance(node, ExprNodes.SequenceNode):
        return [name for item in node.args for name in targets_in(item)]
    return [node.name] if isinstance(node, ExprNodes.NameNode) else []


def bound_by(node: Nodes.Node) -> list[str]:
    """The names that a node defines, declares or assigns to."""
    if isinstance(
        node, (*DEFINITIONS, Nodes.CEnumDefNode, Nodes.PyClassDefNode, Nodes.PyArgDeclNode)
    ):
        return [node.name]
    if isinstance(node, Nodes.CClassDefNode):
        return [node.class_name]
    if isinstance(node, Nodes.CVarDefNode):
        return [name_in(declarator) for declarator in node.declarators]
    if isinstance(node, Nodes.CFuncDefNode | Nodes.CTypeDefNode):
        return [name_in(node.declarator)]
    if isinstance(node, Nodes.CArgDeclNode):  # an argument with no type is parsed as a type
        return [name_in(node.declarator) or node.base_type.name]
    targets = [
        getattr(node, "lhs", None),
        getattr(node, "target", None),
        *getattr(node, "lhs_list", []),
    ]
    return [name for target in targets for name in targets_in(target)]


def names_used_in(tree: Nodes.Node) -> set[str]:
    """All that a file takes from the module's scope."""
    used: set[str] = set()
    scopes = [node for node in walk(tree) if isinstance(node, FUNCTIONS)]
    within = {id(node) for scope in scopes for node in walk(scope)}
    for nodes in [
        *(list(walk(scope)) for scope in scopes),
        [n for n in walk(tree) if id(n) not in within],
    ]:
        names = {node.name for node in nodes if isinstance(node, ExprNodes.NameNode)}
        names |= {node.name for node in nodes if isinstance(node, Nodes.CSimpleBaseTypeNode)}
        local = {name for node in nodes[1:] for name in (*bound_by(node), *imported_by(node))}
        used |= names - local
    return used - {None, *dir(builtins)}


class IncludedFile:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.resolve().relative_to(NATIVE.resolve()).as_posix()
        self.text = path.read_text()
        tree = parse_from_strings(path.stem, INCLUDE.sub("", self.text))
        top = list(walk(tree, into_functions=False))
        self.imported = {name for node in top for name in imported_by(node)}
        self.defined = {name for node in top for name in bound_by(node)} - self.imported
        self.borrowed = names_used_in(tree) - self.defined - self.imported


def included_by(path: Path) -> Iterator[IncludedFile]:
    for name in INCLUDE.findall(path.read_text()):
        yield IncludedFile(path.parent / name)
        yield from included_by(path.parent / name)


def faults_of(file: IncludedFile, files: list[IncludedFile]) -> Iterator[str]:
    earlier = files[: files.index(file)]
    for other in files:
        if (names := file.borrowed & other.defined) and other not in earlier:
            yield f"uses {', '.join(sorted(names))} of {other.name}, which comes later"
    if names := file.borrowed & set().union(*(other.imported for other in files)):
        yield f"must import for itself: {', '.join(sorted(names))}"
    uses = [other.name for other in earlier if file.borrowed & other.defined]
    comment = USES.search(file.text)
    if uses != (re.findall(r"[\w/]+\.pxi", comment[1]) if comment else []):
        wanted = textwrap.fill(
            f"Uses {', '.join(uses)}.", 100, initial_indent="# ", subsequent_indent="# "
        )
        yield f"must say:\n{wanted}" if uses else "uses no other file, and must not say so"


def main() -> int:
    faults = []
    for module in sorted(NATIVE.parent.rglob("*.pyx")):
        files = list(included_by(module))
        faults += [f"{file.path}: {fault}" for file in files for fault in faults_of(file, files)]
    print(*faults or ["Each included file uses only what it says."], sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

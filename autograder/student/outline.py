"""Cuts a source file into named runs of whole lines, which join up to the same text."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

_STRINGS = (ast.Constant, ast.JoinedStr)


@dataclass
class Block:
    """A statement of a module or class, with the comments and blank lines above it."""

    name: str
    node: ast.stmt
    above: list[str]
    lines: list[str]
    """Of a class, only its head."""
    members: list["Block"] = field(default_factory=list)
    first_line: int = 0
    """The number in its file of `lines[0]`."""

    @property
    def text(self) -> str:
        return "".join([*self.above, *self.lines, *(member.text for member in self.members)])

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef)

    @property
    def code(self) -> list[ast.stmt]:
        """A function's statements after its docstring."""
        return (
            self.node.body[bool(self.docstring) :] if isinstance(self.node, ast.FunctionDef) else []
        )

    @property
    def docstring(self) -> str | None:
        return ast.get_docstring(self.node) if isinstance(self.node, ast.FunctionDef) else None

    @property
    def is_stub(self) -> bool:
        code = [ast.unparse(statement) for statement in self.code]
        return len(code) == 1 and code[0].startswith("raise NotImplementedError")

    @property
    def indent(self) -> str:
        return _indent_of(self.lines[0])

    def lines_of(self, node: ast.stmt) -> slice:
        return slice(node.lineno - self.first_line, (node.end_lineno or 0) - self.first_line + 1)

    def moved_to(self, indent: str) -> "Block":
        """A copy for a class whose members have that indent. Strings keep their text."""
        documentation = self.node.body[0] if self.docstring else None  # type: ignore[attr-defined]
        strings = [each for each in ast.walk(self.node) if isinstance(each, _STRINGS)]
        fixed = {
            number - self.first_line
            for each in strings
            if not documentation or each.lineno != documentation.lineno
            for number in range(each.lineno + 1, (each.end_lineno or 0) + 1)
        }

        def move(line: str) -> str:
            return indent + line.removeprefix(self.indent) if line.strip() else line

        lines = [line if index in fixed else move(line) for index, line in enumerate(self.lines)]
        above = [move(line) for line in self.above]
        return Block(self.name, self.node, above, lines, self.members, self.first_line)


@dataclass
class Outline:
    opening: list[str]
    """The header: the comments and the docstring above the first line of code."""
    blocks: list[Block]
    closing: list[str]

    @property
    def text(self) -> str:
        return "".join([*self.opening, *(block.text for block in self.blocks), *self.closing])

    def functions(self) -> dict[str, Block]:
        """By names such as `main` and `Card.value`."""
        found = {block.name: block for block in self.blocks if block.is_function}
        for owner in self.blocks:
            found |= {f"{owner.name}.{m.name}": m for m in owner.members if m.is_function}
        return found


def outline(source: str) -> Outline:
    """Raises SyntaxError."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source)
    lines = [line + "\n" for line in source.removesuffix("\n").split("\n")]
    statements = tree.body[ast.get_docstring(tree) is not None :]
    start = _first_line(statements[0]) - 1 if statements else len(lines)
    while start and not lines[start - 1].strip():
        start -= 1
    blocks = list(_blocks(statements, lines, start))
    end = start + sum(block.text.count("\n") for block in blocks)
    return Outline(lines[:start], blocks, lines[end:])


def _blocks(statements: list[ast.stmt], lines: list[str], taken: int) -> Iterator[Block]:
    """The statements that start below the first `taken` lines."""
    for index, node in enumerate(statements):
        first, last = _first_line(node), node.end_lineno or 0
        if first <= taken:
            continue
        for later in statements[index + 1 :]:  # After a semicolon.
            if later.lineno > last:
                break
            last = later.end_lineno or last
        while last < len(lines) and _is_deeper_comment(lines[last], lines[first - 1]):
            last += 1
        block = Block(
            _name(node), node, lines[taken : first - 1], lines[first - 1 : last], [], first
        )
        if isinstance(node, ast.ClassDef) and node.body[0].lineno > node.lineno:
            head_end = _first_line(node.body[0]) - 1
            while lines[head_end - 1].strip()[:1] in ("", "#"):
                head_end -= 1
            block.lines = lines[first - 1 : head_end]
            block.members = list(_blocks(node.body, lines, head_end))
            last = head_end + sum(member.text.count("\n") for member in block.members)
        taken = last
        yield block


def _name(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        accessors = (each for each in node.decorator_list if isinstance(each, ast.Attribute))
        return node.name + "".join(f"@{e.attr}" for e in accessors if e.attr.endswith("etter"))
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return "__doc__"
    return ast.unparse(node.test if isinstance(node, ast.If) else node)


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _is_deeper_comment(line: str, head: str) -> bool:
    return line.lstrip().startswith("#") and len(_indent_of(line)) > len(_indent_of(head))


def _indent_of(line: str) -> str:
    return re.split(r"[^ \t]", line, maxsplit=1)[0]

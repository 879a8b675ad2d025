"""Finds where a student's method sets attributes of their own, such as `self.busted`."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from types import CodeType

_HARMLESS_CALLS = ("bool", "float", "int", "len", "list", "str", "sum")


@cache
def own_assignments(source: str, part: str, ours: frozenset[str]) -> list[CodeType]:
    """Each such statement with its nearest `if`, to run alone. `ours` are the reference's names."""
    owner, _, method = part.partition(".")
    if ours.issuperset(re.findall(r"self\.(\w+) *[-+]?=", source)):
        return []
    classes = (e for e in ast.parse(source).body if isinstance(e, ast.ClassDef) and e.name == owner)
    methods = [
        node
        for each in classes
        for node in each.body
        if isinstance(node, ast.FunctionDef) and node.name == method
    ]
    compiled = []
    for statement, test in _assignments(methods[-1].body if methods else [], ast.Constant(True)):
        guarded = ast.If(test, [statement], [])
        if _sets_own_name(statement, ours) and not any(map(_has_effects, ast.walk(guarded))):
            # Inside a class of the same name, so that private names are spelt as theirs are.
            module = ast.parse(f"class {owner}: pass")
            module.body[0].body = [guarded]  # type: ignore[attr-defined]
            compiled.append(compile(ast.fix_missing_locations(module), "<attribute>", "exec"))
    return compiled


def _assignments(body: list[ast.stmt], test: ast.expr) -> Iterator[tuple[ast.stmt, ast.expr]]:
    for node in body:
        if isinstance(node, ast.Assign | ast.AugAssign):
            yield node, test
        elif isinstance(node, ast.If):
            yield from _assignments(node.body, node.test)
            yield from _assignments(node.orelse, ast.UnaryOp(ast.Not(), node.test))
        elif isinstance(node, ast.While | ast.For | ast.Try):
            yield from _assignments(node.body, test)


def _sets_own_name(statement: ast.stmt, ours: frozenset[str]) -> bool:
    targets = [e for e in ast.walk(statement) if isinstance(getattr(e, "ctx", None), ast.Store)]
    return all(isinstance(each, ast.Attribute) and each.attr not in ours for each in targets)


def _has_effects(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) not in _HARMLESS_CALLS

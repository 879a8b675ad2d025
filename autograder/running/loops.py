"""Finds the loop to blame for a run that had to be stopped."""

import ast
from functools import lru_cache

from autograder.running.recording import Place


def looping_place(stack: list[Place], sources: dict[str, str]) -> Place:
    """The innermost `while` around any line on the stack, else a `for`, else the innermost line.

    The line that happened to be running says little, and differs from run to run.
    """
    for kind in (ast.While, ast.For):
        for place in stack:
            loops = _loops(sources.get(place.file, ""))
            around = [e.lineno for e in loops if type(e) is kind and _holds(e, place.line)]
            if around:
                return Place(place.file, max(around))
    return stack[0] if stack else Place()


def _holds(loop: ast.stmt, line: int) -> bool:
    return loop.lineno <= line <= (loop.end_lineno or 0)


@lru_cache(maxsize=8)
def _loops(source: str) -> list[ast.stmt]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]

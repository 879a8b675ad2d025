"""A check as the child gets it: the inputs, and nothing of the expected output."""

import ast
import marshal
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from autograder.kit.kit import Kit
from autograder.kit.transcript import Transcript


@dataclass(frozen=True)
class Job:
    task: str
    file: str
    payload: bytes


def make_job(kit: Kit, transcript: Transcript, interactive: bool = False) -> Job:
    """An interactive job asks the parent for each answer instead of carrying them."""
    file = kit.tasks[transcript.task].file
    message = {
        "module": file.removesuffix(".py"),
        "steps": [(source, _compile_step(source)) for source in transcript.steps],
        "answers": [] if interactive else transcript.answers,
        "settings": transcript.settings,
        "interactive": interactive,
    }
    return Job(transcript.task, file, marshal.dumps(message))


@lru_cache(maxsize=4096)
def _compile_step(source: str) -> CodeType:
    statements = ast.parse(source).body
    is_expression = len(statements) == 1 and isinstance(statements[0], ast.Expr)
    code: CodeType = compile(source.rstrip("; "), "<check>", "eval" if is_expression else "exec")
    return code

"""Describes the exception that ended a check, in terms of the student's own lines."""

from typing import Any

from autograder.child.loader import UnavailablePackage
from autograder.child.protocol import LINES_PER_FILE

_MAX_DETAIL = 300
_KINDS: tuple[tuple[type[BaseException], str], ...] = (
    (SystemExit, "exit"),
    (NotImplementedError, "stub"),
    (SyntaxError, "syntax"),
    (RecursionError, "recursion"),
    (MemoryError, "memory"),
    (UnavailablePackage, "package"),
    (ModuleNotFoundError, "import"),
)


def ending_of(error: BaseException, file_numbers: dict[str, int]) -> dict[str, Any]:
    place, traceback = 0, error.__traceback__
    while traceback is not None:
        number = file_numbers.get(traceback.tb_frame.f_code.co_filename)
        if number is not None:
            place = number * LINES_PER_FILE + (traceback.tb_lineno or 0)
        traceback = traceback.tb_next
    kind = next((kind for cause, kind in _KINDS if isinstance(error, cause)), "crash")
    detail = _text_of(error)
    if isinstance(error, SyntaxError) and error.filename in file_numbers:
        place = file_numbers[error.filename] * LINES_PER_FILE + (error.lineno or 0)
        detail = error.msg
    elif isinstance(error, ModuleNotFoundError):
        detail = error.name or detail
    elif isinstance(error, NameError | AttributeError) and not place:
        kind = "missing"
    return {
        "kind": kind,
        "error": type(error).__name__,
        "detail": str(detail)[:_MAX_DETAIL],
        "place": place,
    }


def _text_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""

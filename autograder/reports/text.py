"""A result as text, for the terminal and for feedback files.

Styles are ANSI codes, which `click.echo` drops off a terminal. Nothing depends on them.
"""

import re
import textwrap
from os.path import commonprefix

from click import style, unstyle

from autograder.judging.result import (
    BLOCKED,
    FAILED,
    FOLLOWED,
    NOT_STARTED,
    PASSED,
    Diagnosis,
    Failure,
    Result,
    Slip,
    TaskResult,
)

WIDTH = 79
RELEASE_COMMAND = "python check.py"
_ROWS_OF_CONTEXT = 24
_SLIPS_IN_CHECK = 5
_LABELS = {
    PASSED: ("ok", "green"),
    FOLLOWED: ("ok*", "green"),
    FAILED: ("FAIL", "red"),
    BLOCKED: ("wait", "yellow"),
    NOT_STARTED: ("todo", "blue"),
}


def check_report(result: Result, command: str) -> str:
    """Progress by task, then the one thing to fix next."""
    blocks = [task_table(result)]
    failure = result.root_failure
    if failure and not (result.full_marks and _task(result, failure.task).optional):
        blocks += [failure_text(failure, command)]
        blocks += [diagnosis_text(d, result) for d in result.diagnoses if failure.task in d.tasks]
    if result.slips:
        blocks.append(slips_text(result.slips, _SLIPS_IN_CHECK))
    return "\n\n".join([*blocks, score_text(result)])


def feedback_report(
    result: Result, command: str = RELEASE_COMMAND, show_hidden: bool = True
) -> str:
    """All that a student may know of their graded work, without styles."""
    blocks = [score_text(result), task_table(result)]
    blocks += [diagnosis_text(diagnosis, result) for diagnosis in result.diagnoses]
    blocks += [failure_text(failure, command) for failure in failures_to_show(result, show_hidden)]
    if slips := [slip for slip in result.slips if show_hidden or not slip.hidden]:
        blocks.append(slips_text(slips, len(slips)))
    return unstyle("\n\n".join(blocks)) + "\n"


def failures_to_show(result: Result, show_hidden: bool = True) -> list[Failure]:
    """Each task's failure, unless another explains it or says the same."""
    distinct: dict[object, Failure] = {}
    for task in result.tasks:
        failure = task.failure
        unneeded = task.optional and task.status == NOT_STARTED
        if (
            failure
            and task.status != BLOCKED
            and not unneeded
            and (show_hidden or not failure.hidden)
        ):
            crash_site = (failure.message, failure.file, failure.line)
            distinct.setdefault(crash_site if failure.line else failure.check, failure)
    return list(distinct.values())


def task_table(result: Result) -> str:
    lines = []
    for task in result.tasks:
        quiet = task.status in (PASSED, FOLLOWED, BLOCKED) or (
            task.optional and not result.provisional
        )
        if task.points or not quiet:
            label, colour = _LABELS[task.status]
            points = f"{task.earned:g}/{task.points:g}" if task.points else ""
            line = f"{task.id:<5}{task.title:<34} {points:>8}  {task_remark(task)}"
            lines.append(f"{style(label.ljust(5), fg=colour)}{line}".rstrip())
    if any(task.status == FOLLOWED and task.points for task in result.tasks):
        lines.append("* Judged with our code in place of another part that is broken or missing.")
    return "\n".join(lines)


def task_remark(task: TaskResult) -> str:
    if task.status == BLOCKED:
        return f"needs task {task.blocked_by}"
    if task.status == FAILED and task.hidden_count:
        public, hidden = f"{task.public_passed}/{task.public_count}", task.hidden_passed
        return f"public {public}, hidden {hidden}/{task.hidden_count}"
    if task.status == FAILED:
        return f"{task.public_passed} of {task.public_count} checks pass"
    return "extra credit" if task.extra else "" if task.points else "earlier work"


def failure_text(failure: Failure, command: str) -> str:
    title = f"Task {failure.task}{', hidden check' * failure.hidden}: {failure.title}"
    lines = [style(_wrap(title), bold=True)]
    so_far = failure.expected[: failure.expected_row] if failure.withheld else failure.actual
    so_far = so_far[
        : None if failure.withheld or failure.actual_row is None else failure.actual_row + 1
    ]
    if failure.kind != "stub" and so_far:
        lines += ["", "  | ..."] if len(so_far) > _ROWS_OF_CONTEXT else [""]
        lines += [f"  | {row}".rstrip() for row in so_far[-_ROWS_OF_CONTEXT:]]
    lines += ["", style(_wrap(failure.message), fg="red")]
    if failure.expected_row is not None or failure.actual_row is not None:
        expected = _row(failure.expected, failure.expected_row)
        actual = _row(failure.actual, failure.actual_row)
        lines += _contrast(expected, actual, failure.withheld)
    if failure.line:
        lines += ["", f"{failure.file}, line {failure.line}:", f"    {failure.code}"]
    if failure.advice:
        lines += ["", _wrap(failure.advice)]
    if failure.replay and failure.kind != "stub":
        lines += ["", "To see it again:", f"    {replay_command(failure, command)}"]
    return "\n".join(lines)


def replay_command(failure: Failure, command: str) -> str:
    """Double quotes are the one quoting that cmd, PowerShell and Unix shells share."""
    words = [w if re.fullmatch(r"[\w./=-]+", w) else f'"{w}"' for w in failure.replay]
    return " ".join([command, "play", *words])


def diagnosis_text(diagnosis: Diagnosis, result: Result) -> str:
    explained, total = len(diagnosis.checks), len(result.failed_checks)
    reach = f" This explains {explained} of your {total} failures." if total > 1 else ""
    return f"{style(_wrap(diagnosis.says + reach), bold=True)}\n{_wrap('Hint: ' + diagnosis.hint)}"


def slips_text(slips: list[Slip], most: int) -> str:
    lines = [style("Wording (each slip is charged once)", bold=True)]
    for slip in slips[:most]:
        where = f"{slip.file}, line {slip.line}" if slip.line else f"Task {slip.task}"
        lines += ["", f"{where}: {slip_summary(slip)}"]
        if slip.kind == "moved" or not slip.actual:
            lines += [f"  expected: {slip.expected}"] * bool(slip.expected)
        elif slip.expected:
            lines += _contrast(slip.expected, slip.actual, withheld=False)
        else:
            lines.append(f"  yours:    {slip.actual}")
    if len(slips) > most:
        lines += ["", f"... and {len(slips) - most} more."]
    return "\n".join(lines)


def slip_summary(slip: Slip) -> str:
    return {
        "reworded": "this line is worded differently.",
        "spelling": "this is written differently.",
        "moved": "this line comes in the wrong place.",
        "missing": "this line is missing.",
        "stray": "this prints a line that is not expected.",
    }[slip.kind]


def score_text(result: Result) -> str:
    name = "Provisional score" if result.provisional else "Score"
    parts = f"behaviour {result.behaviour:g}, text {result.text:g}"
    extra = f", and {result.extra:g} extra credit" if result.extra else ""
    lines = [style(f"{name}: {result.score:g} of 100 ({parts}){extra}", bold=True)]
    lines += [
        _wrap(f"  -{each.points:g} {each.column}: {each.reason}") for each in result.deductions
    ]
    if result.provisional:
        lines.append("Grading adds hidden checks, and credit for tasks that only wait on another.")
    return "\n".join(lines)


def _contrast(expected: str | None, actual: str | None, withheld: bool) -> list[str]:
    """Two lines, one above the other, with a mark where they part."""
    if withheld:
        actual = "(not shown, since our code stood in for part of yours)"
    if withheld or expected is None or actual is None:
        return [
            f"  expected: {expected or '(nothing more here)'}",
            f"  yours:    {actual or '(nothing)'}",
        ]
    spaced = expected.split() == actual.split()
    column = len(commonprefix([expected, actual]))
    if spaced:
        expected, actual = expected.replace(" ", "·"), actual.replace(" ", "·")
    marker = " " * (12 + column) + "^" + " (· is a space)" * spaced
    return [f"  expected: {expected}", f"  yours:    {actual}", style(marker, fg="red")]


def _row(rows: list[str], index: int | None) -> str | None:
    if index is None or index >= len(rows):
        return None
    return rows[index].removesuffix("«»")


def _task(result: Result, task_id: str) -> TaskResult:
    return next(task for task in result.tasks if task.id == task_id)


def _wrap(text: str) -> str:
    return textwrap.fill(text, WIDTH)

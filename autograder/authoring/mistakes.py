"""Known mistakes: small changes to the reference, and the signatures by which they are named."""

import ast
from dataclasses import dataclass, field

from autograder.authoring.annotated import functions
from autograder.authoring.reference import Reference
from autograder.errors import InputError
from autograder.judging.comparison import fail_two_faced_verdicts
from autograder.judging.judge import Judge
from autograder.kit.derived import Signature
from autograder.kit.kit import Kit
from autograder.kit.manifest import read_toml
from autograder.running.submission import Submission

MISTAKES_FILE = "mistakes.toml"


@dataclass
class Mistake:
    name: str
    says: str
    hint: str
    file: str
    code: str
    """The class, function or method to change, such as `Card.value`."""
    change: list[list[str]]
    """Pairs of old and new text. Each old text must be in that code, outside docstrings."""


@dataclass
class _MistakesFile:
    mistakes: list[Mistake] = field(default_factory=list)


class Stale(Exception):
    """The reference no longer holds the text that a mistake changes."""


def read_mistakes(kit: Kit) -> list[Mistake]:
    path = kit.solutions_folder / MISTAKES_FILE
    mistakes = read_toml(path, _MistakesFile).mistakes if path.exists() else []
    names = [mistake.name for mistake in mistakes]
    for mistake in mistakes:
        if names.count(mistake.name) > 1 or any(len(pair) != 2 for pair in mistake.change):
            raise InputError(
                f"{path}: {mistake.name} needs a name of its own and [old, new] pairs."
            )
        if not phases_of(kit, mistake):
            raise InputError(f"{path}: {mistake.name} changes {mistake.code}, which is in no task.")
    return mistakes


def phases_of(kit: Kit, mistake: Mistake) -> list[int]:
    """The phases that have a check on the changed code."""
    tasks = [
        task
        for task in kit.manifest.tasks
        if task.file == mistake.file
        and any(mistake.code in (name, name.partition(".")[0]) for name in task.code)
    ]
    return [p.number for p in kit.manifest.phases if any(task.runs_in(p.number) for task in tasks)]


def apply_mistake(mistake: Mistake, sources: dict[str, str]) -> dict[str, str]:
    """One phase's solution with the mistake in it."""
    tree = ast.parse(sources[mistake.file])
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    node = classes.get(mistake.code) or dict(functions(tree)).get(mistake.code)
    if node is None:
        raise Stale(f"{mistake.file} has no {mistake.code}")
    lines = sources[mistake.file].split("\n")
    start = min(each.lineno for each in [node, *node.decorator_list]) - 1
    docstring_lines = {
        number
        for each in ast.walk(node)
        if isinstance(each, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(each)
        for number in range(each.body[0].lineno - 1, each.body[0].end_lineno or 0)
    }
    numbers = [n for n in range(start, node.end_lineno or 0) if n not in docstring_lines]
    code = "\n".join(lines[number] for number in numbers)
    for old, new in mistake.change:
        if old not in code:
            raise Stale(f"{mistake.code} does not hold `{old}`")
        code = code.replace(old, new)
    changed = "\n".join([*lines[:start], code, *lines[node.end_lineno :]])
    return {**sources, mistake.file: changed}


def signatures(
    reference: Reference, judges: dict[int, Judge]
) -> tuple[dict[str, Signature], list[str]]:
    """Each mistake's signature, and a warning for each that has none."""
    kit = reference.kit
    solutions = {phase: reference.solution(phase) for phase in judges}
    found, warnings = {}, []
    for mistake in read_mistakes(kit):
        try:
            failures = _failures(mistake, solutions, judges)
        except Stale as reason:
            warnings.append(f"The known mistake {mistake.name} no longer applies: {reason}.")
            continue
        if failures:
            part = kit.part(mistake.file, mistake.code)
            found[mistake.name] = Signature(mistake.says, mistake.hint, part, failures)
        else:
            warnings.append(f"No public check catches the known mistake {mistake.name}.")
    return found, warnings


def _failures(
    mistake: Mistake, solutions: dict[int, dict[str, str]], judges: dict[int, Judge]
) -> dict[str, str]:
    """Run each check that uses the changed part once, in the last phase that has both."""
    failures: dict[str, str] = {}
    done: set[str] = set()
    kit = judges[1].suite.kit
    part = kit.part(mistake.file, mistake.code)
    for phase in reversed(phases_of(kit, mistake)):
        suite = judges[phase].suite
        users = {
            task
            for task in suite.tasks.keys() - done
            if any(part in suite.parts[each] for each in (task, *suite.needs[task]))
        }
        done |= users
        if checks := [check for check in suite.public if check.transcript.task in users]:
            submission = Submission.of_sources(apply_mistake(mistake, solutions[phase]))
            outcomes = list(judges[phase].run(submission, checks))
            fail_two_faced_verdicts(outcome.comparison for outcome in outcomes)
            failures |= {o.name: o.difference.fingerprint for o in outcomes if o.difference}
    return dict(sorted(failures.items()))

"""Every branch is taken and every mutant is caught, by the public checks of the code's own phase.

Hidden checks are left out: what only they catch is caught by luck of the secret.
"""

import json
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from autograder.audit.bench import Bench, Proof, Sources
from autograder.audit.branches import trap_edits
from autograder.audit.graded_code import graded_pieces
from autograder.audit.mutants import Editor, Key, Mutant, mechanical_edits, mutants_of
from autograder.authoring.workers import short_budget
from autograder.errors import InputError
from autograder.judging.judge import Judge
from autograder.judging.suite import Check
from autograder.kit.manifest import read_toml
from autograder.running.submission import Submission
from autograder.running.transport import Launcher

EQUIVALENTS_FILE = "equivalents.toml"
# A looping mutant is stopped at the first of these that is thrice what the reference needs.
_LIMITS_IN_SECONDS = (0.06, 0.2, 0.6, 1.5)


@dataclass
class Excuse:
    file: str
    code: str
    old: str
    new: str
    reason: str
    occurrence: int = 1

    @property
    def key(self) -> Key:
        return Key(self.file, self.code, self.old, self.new, self.occurrence)


@dataclass
class _EquivalentsFile:
    equivalent: list[Excuse] = field(default_factory=list)
    unreachable: list[Excuse] = field(default_factory=list)


class _Catch(NamedTuple):
    caught: int
    total: int
    excused: int
    problems: list[str]


def branches_are_covered(bench: Bench) -> Proof:
    caught, total, excused, problems = _hunt(
        bench, trap_edits, "unreachable", "no check in which {new}"
    )
    return Proof(
        f"{caught} of {total} taken" + f", {excused} unreachable" * bool(excused), problems
    )


def mutants_are_caught(bench: Bench) -> Proof:
    caught, total, excused, problems = _hunt(
        bench, mechanical_edits, "equivalent", "no check that notices this change"
    )
    return Proof(f"{caught} of {total} caught, {excused} listed as equivalent", problems)


def all_mutants(bench: Bench, editor: Editor) -> list[Mutant]:
    return [
        mutant
        for piece in graded_pieces(bench)
        for mutant in mutants_of(piece, bench.in_place[piece.phase][piece.file], editor)
    ]


def sources_with(bench: Bench, mutant: Mutant) -> Sources:
    return {**bench.in_place[mutant.phase], mutant.key.file: mutant.source}


def _hunt(bench: Bench, editor: Editor, table: str, lack: str) -> _Catch:
    excuses = _read_excuses(bench, table)
    mutants = all_mutants(bench, editor)
    limits = bench.workers.map(partial(_time_limit, bench), bench.phases)
    if None in limits:
        return _Catch(0, len(mutants), 0, ["Not tried, since the reference itself fails a check."])

    def is_caught(mutant: Mutant, launcher: Launcher) -> bool:
        sources, seconds = sources_with(bench, mutant), limits[mutant.phase - 1] or 0
        return _fails(bench, mutant.phase, sources, seconds, launcher, mutant.key)

    verdicts = bench.workers.map(is_caught, mutants)
    survivors = [mutant for mutant, caught in zip(mutants, verdicts, strict=True) if not caught]
    unexcused = {mutant.key: mutant for mutant in survivors if mutant.key not in excuses}
    problems = [
        f"solutions/{key.file}:{mutant.line}: phase {mutant.phase} has {lack.format(new=key.new)}. "
        f"Add one, or give the reason in solutions/{EQUIVALENTS_FILE}:\n{_entry(table, key)}"
        for key, mutant in unexcused.items()
    ]
    problems += [
        f"solutions/{EQUIVALENTS_FILE}: the entry for `{key.old}` in {key.code} ({key.new}) is "
        "unused, since that line has changed or a check now covers it. Delete it."
        for key in sorted(excuses - {mutant.key for mutant in survivors})
    ]
    excused = sum(mutant.key in excuses for mutant in survivors)
    return _Catch(sum(verdicts), len(mutants), excused, problems)


def _time_limit(bench: Bench, phase: int, launcher: Launcher) -> float | None:
    for seconds in _LIMITS_IN_SECONDS:
        if not _fails(bench, phase, bench.in_place[phase], seconds / 3, launcher):
            return seconds
    return None


def _fails(
    bench: Bench,
    phase: int,
    sources: Sources,
    seconds: float,
    launcher: Launcher,
    changed: Key | None = None,
) -> bool:
    """Whether any check fails or finds a slip. Those of the changed code go first."""
    suite = bench.public_suites[phase]

    def distance(check: Check) -> tuple[bool, bool]:
        task = suite.tasks[check.transcript.task]
        return not (changed and changed.code in task.code), task.phase != phase

    checks = sorted(suite.public, key=distance)
    run: Any = Judge(suite, launcher).run(
        Submission.of_sources(sources), checks, short_budget(seconds)
    )
    with closing(run) as outcomes:
        return any(outcome.difference or outcome.comparison.slips for outcome in outcomes)


def _read_excuses(bench: Bench, table: str) -> set[Key]:
    path = bench.kit.solutions_folder / EQUIVALENTS_FILE
    excuses = getattr(read_toml(path, _EquivalentsFile), table) if path.exists() else []
    for excuse in excuses:
        if not excuse.reason.strip():
            raise InputError(f"{path}: the entry for `{excuse.old}` needs a reason.")
    return {excuse.key for excuse in excuses}


def _entry(table: str, key: Key) -> str:
    fields = {name: value for name, value in key._asdict().items() if value != 1} | {"reason": ""}
    lines = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items()]
    return "\n".join([f"[[{table}]]", *lines])

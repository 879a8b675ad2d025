"""Made-up classes in which no two submissions are the same."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.authoring.mistakes import apply_mistake, phases_of, read_mistakes
from autograder.authoring.reference import Reference
from autograder.kit.kit import Kit

Sources = dict[str, str]


def write_class(folder: Path, submissions: Iterable[Sources]) -> Path:
    for number, sources in enumerate(submissions):
        student = folder / f"student{number:05}"
        student.mkdir(parents=True)
        for name, text in sources.items():
            (student / name).write_text(f"{text}\nSTUDENT = {number}\n", encoding="utf-8")
    return folder


def mixed_class(kit: Kit, phase: int, size: int, correct: list[Sources]) -> Iterator[Sources]:
    """Half right. Of every 100, 36 have a known mistake, 10 reword, 3 do not parse and 1 hangs."""
    chance = random.Random(size)
    reference = Reference(kit)
    solution = reference.solution(phase)
    last = [task.file for task in kit.manifest.tasks if task.points_in(phase) and not task.extra][
        -1
    ]
    mistaken = [
        apply_mistake(mistake, solution)
        for mistake in read_mistakes(kit)
        if phase in phases_of(kit, mistake)
    ]
    reworded = {name: text.replace('print("', 'print("* ') for name, text in solution.items()}
    unparsable = {**solution, last: solution[last] + "\nif True\n"}
    stub = reference.stubs(phase, earlier_filled=True)[last]
    hanging = {**solution, last: stub.replace("raise NotImplementedError", "while True: pass")}
    kinds = [correct or [solution]] * 50 + [mistaken] * 36 + [[reworded]] * 10
    kinds += [[unparsable]] * 3 + [[hanging]]
    for number in range(size):
        yield chance.choice(kinds[number * 37 % 100])

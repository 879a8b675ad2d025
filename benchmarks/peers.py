"""Seconds a submission for the other graders, on one core."""

import json
import os
import statistics
from pathlib import Path
from typing import Any

import nbformat

from benchmarks.classes import Sources
from benchmarks.measure import measure

_PLAY = """
import builtins, contextlib, io, random
def play(seed, answers):
    typed = iter(answers)
    globals()["input"] = lambda prompt: (print(prompt, end=""), next(typed))[1]
    random.seed(seed)
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        main()
    return screen.getvalue()
"""


def tuned_baseline(students: Path, expected: dict[str, Any]) -> float:
    """The median of one pytest run for each student."""
    path = students.with_suffix(".json")
    path.write_text(json.dumps(expected))
    os.environ.update(BASELINE_EXPECTED=str(path))
    tests = Path(__file__).with_name("tuned_baseline.py")
    pytest: list[str | Path] = ["-m", "pytest", "-q", "--disable-plugin-autoload"]
    pytest += ["-p", "no:cacheprovider", "-c", os.devnull, "--noconftest", tests]
    return statistics.median(measure(pytest, folder).seconds for folder in students.iterdir())


def nbgrader(course: Path, solution: Sources, expected: dict[str, Any], size: int) -> float:
    """`nbgrader autograde` on a class, with the games played inside the kernel."""
    answer = "\n".join(text.partition("if __name__")[0] for text in solution.values())
    answer = answer.replace("from objects import Deck, Hand", "")
    cells = [_cell(answer, "answer", solution=True), _cell(_PLAY, "play", locked=True)]
    for game in expected["games"]:
        answers = [typed for _, _, typed in game["turns"]]
        screen = "".join(output + prompt for output, prompt, _ in game["turns"]) + game["ending"]
        test = f"assert play({game['seed']}, {answers}) == {screen!r}"
        cells.append(_cell(test, f"game{game['seed']}", grade=True, points=1))
    for number, steps in enumerate(expected["checks"]):
        lines = [f"assert ({step}) == {value}" if value else step for step, value in steps]
        cells.append(_cell("\n".join(lines), f"short{number}", grade=True, points=1))
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python"}
    _save(notebook, course / "source/work/work.ipynb")
    (course / "nbgrader_config.py").write_text(
        "c = get_config()\nc.CourseDirectory.course_id = 'x'"
    )
    measure(["-m", "nbgrader", "generate_assignment", "work"], course)
    released = nbformat.read(course / "release/work/work.ipynb", 4)
    for number in range(size):
        released.cells[0].source = f"{answer}\nSTUDENT = {number}"
        _save(released, course / f"submitted/student{number}/work/work.ipynb")
    seconds = measure(["-m", "nbgrader", "autograde", "work"], course).seconds
    for graded in course.glob("autograded/*/work/work.ipynb"):
        if '"output_type": "error"' in graded.read_text():
            raise RuntimeError(f"nbgrader failed a correct submission: {graded}")
    return seconds / size


def _cell(source: str, name: str, **flags: object) -> Any:
    marks = {"grade": False, "solution": False, "locked": False, **flags}
    metadata = {"nbgrader": {"schema_version": 3, "grade_id": name, **marks}}
    return nbformat.v4.new_code_cell(source, metadata=metadata)


def _save(notebook: Any, path: Path) -> None:
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)

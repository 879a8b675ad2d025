"""No false fails: solutions that follow the docstrings score 100, however they are written."""

import pytest
from support import ROOT, edited, solution

from autograder.running.submission import Submission

FOLDERS = sorted(path for path in (ROOT / "tests/correct_solutions").iterdir() if path.is_dir())
each_solution = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def losses(result):
    failures = [(task.id, task.failure.message) for task in result.tasks if task.failure]
    return result.score, failures, result.slips, result.diagnoses


@each_solution
@pytest.mark.parametrize("phase", [1, 2, 3])
def test_scores_100(grade, folder, phase):
    assert losses(grade(Submission.read(folder), phase)) == (100, [], [], [])


@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"    ", b"\t").rstrip(),
    ],
    ids=["crlf", "cr", "bom", "tabs"],
)
def test_however_the_files_are_saved(grade, save):
    files = Submission.read(ROOT / "tests/correct_solutions/front_dealer_first").files
    assert grade(Submission({name: save(data) for name, data in files.items()}), 3).score == 100


def test_cards_may_leave_the_deck_without_dealcard(grade):
    sources = edited(solution(3), "self.deck.dealCard()", "self.deck._Deck__cards.pop(0)")
    assert losses(grade(sources, 3)) == (100, [], [], [])

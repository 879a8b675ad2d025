"""What goes back to the LMS: its gradebook filled in, the feedback zip, nbgrader's scores."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder.grading.entry import Student
from autograder.grading.finishing import feedback_names
from autograder.grading.ledger import Ledger
from autograder.grading.settings import Settings
from autograder.grading.standing import Standing
from autograder.intake.matching import match_students
from autograder.kit.kit import Kit
from autograder.lms.feedback_zip import write_feedback_zip
from autograder.lms.gradebook import read_gradebook
from autograder.lms.roster import read_roster

FEEDBACK_ZIP = "feedback.zip"


class HandBack:
    """Making one reads the LMS's files, so that a fault in them shows before any grading."""

    def __init__(self, kit: Kit, phase: int, settings: Settings, ledger: Ledger) -> None:
        self._ledger = ledger
        self._gradebook = settings.gradebook and read_gradebook(
            settings.gradebook, settings.column, title=f"{kit.manifest.title} {phase}"
        )
        self.roster: list[Student] = self._gradebook.roster if self._gradebook else []
        if settings.roster:
            self.roster = _joined(self.roster, read_roster(settings.roster))

    def write(self, standings: Sequence[Standing]) -> tuple[list[tuple[str, Path]], list[str]]:
        """Returns what was written and where, and what needs attention."""
        out = self._ledger.out
        written, attention = [], []
        if self._gradebook:
            filled = self._gradebook.fill(standing.final_grade for standing in standings)
            self._ledger.refuse_foreign([filled.name])
            self._ledger.write(filled.name, filled.content)
            written.append((f"For {self._gradebook.lms}", out / filled.name))
            attention += filled.attention
        feedback = ((each.student, *feedback_names(each.student.key)) for each in standings)
        with self._ledger.draft(FEEDBACK_ZIP) as draft:
            if write_feedback_zip(draft, ((who, out / a, out / b) for who, a, b in feedback)):
                written.append(("Feedback zip", out / FEEDBACK_ZIP))
        return written, attention


def _joined(exported: list[Student], listed: list[Student]) -> list[Student]:
    """The gradebook's students, with the ids, teams and further students of a class list."""
    joined = list(exported)
    for student, match in zip(listed, match_students(listed, exported), strict=True):
        if match.row is None:
            joined.append(student)
        else:
            known = joined[match.row]
            ids, group = student.ids | known.ids, known.group or student.group
            joined[match.row] = replace(known, ids=ids, group=group)
    return joined

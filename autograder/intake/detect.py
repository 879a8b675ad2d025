"""Reads a folder with a subfolder for each student."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.grading.entry import Entry, Student, Work
from autograder.kit.kit import Kit
from autograder.running.submission import Submission


@dataclass
class Intake:
    layout: str
    entries: list[Entry]
    attention: list[str] = field(default_factory=list)
    """Matters that belong to no one student."""


def find_entries(source: Path, kit: Kit, phase: int, roster: Sequence[Student] = ()) -> Intake:
    folders = [path for path in sorted(source.iterdir()) if path.is_dir() and not path.is_symlink()]
    if not folders:
        raise InputError(f"{source} has no folder for any student.")
    entries = [Entry(Student(folder.name), partial(_load, folder)) for folder in folders]
    return Intake("folders", entries)


def _load(folder: Path) -> Work:
    submission = Submission.read(folder)
    return Work(submission) if submission.files else Work(None, ["No code was handed in."])

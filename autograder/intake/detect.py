"""Reads a folder with a subfolder for each student."""

from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.grading.entry import Entry, Student, Work
from autograder.kit.kit import Kit
from autograder.running.submission import Submission


def find_entries(source: Path, kit: Kit, phase: int) -> list[Entry]:
    folders = [path for path in sorted(source.iterdir()) if path.is_dir() and not path.is_symlink()]
    if not folders:
        raise InputError(f"{source} has no folder for any student.")
    return [Entry(Student(folder.name), partial(_load, folder)) for folder in folders]


def _load(folder: Path) -> Work:
    submission = Submission.read(folder)
    return Work(submission) if submission.files else Work(None, ["No code was handed in."])

"""What is stored for each graded student."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from autograder.errors import InputError
from autograder.files import write_whole
from autograder.grading.entry import Student
from autograder.judging.result import Result

FORMAT = 1
GRADED = "graded"
NOT_GRADED = "not graded"
GRADER_FAULT = "grader fault"


@dataclass
class Provenance:
    """What a result was made with. It is made again when any of these changes."""

    kit: str
    secret: str
    engine: str
    phase: int
    isolation: str


@dataclass
class Record:
    student: Student
    status: str
    provenance: Provenance
    submission: str = ""
    """The submission's fingerprint."""
    result: Result | None = None
    attention: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    """The code as it was graded."""
    aliases: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT


def file_stem(student: str) -> str:
    """A file name for a student that is safe, and theirs alone even where case is ignored."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,60}", student) and not re.fullmatch(
        r"con|prn|aux|nul|(com|lpt)\d", student
    ):
        return student
    digest = hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9-]+', '_', student)[:60]}~{digest}"


class RecordStore:
    """OUT/results: one JSON file a student."""

    def __init__(self, out: Path) -> None:
        self._folder = out / "results"

    def __iter__(self) -> Iterator[Record]:
        return (self._read(path) for path in sorted(self._folder.glob("[!.]*.json")))

    def get(self, student: str) -> Record | None:
        path = self._path(student)
        return self._read(path) if path.exists() else None

    def put(self, record: Record) -> None:
        write_whole(self._path(record.student.key), msgspec.json.encode(record))

    def _path(self, student: str) -> Path:
        return self._folder / f"{file_stem(student)}.json"

    def _read(self, path: Path) -> Record:
        try:
            record = msgspec.json.decode(path.read_bytes(), type=Record)
        except msgspec.MsgspecError as error:
            raise InputError(f"{path} is damaged ({error}). Delete it and grade again.") from error
        if record.format > FORMAT:
            raise InputError(f"{path} was written by a newer autograder. Upgrade this one.")
        return record

"""A made-up class with students' real habits, as each LMS would hand it over.

`python tests/lms/made_up_class.py LMS SIZE FOLDER` writes its download and gradebook export.
"""

import csv
import io
import itertools
import sys
import zipfile
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support import ROOT, edited, solution  # noqa: E402

PHASE = 3
MAXIMUM = 50
FIRST = ["Ada", "Bo", "Zoë", "Jean-Luc", "小明", "Priya", "Ola", "Mary Ann", "Tariq", "Inés"]
LAST = ["Okafor", "Lindqvist", "O'Neil", "Núñez", "van der Berg", "Sato", "Smith-Hale"]
RIGHT, FAULTY, LISTED, ABSENT = "right", "faulty", "listed", "absent"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@cache
def right(phase=PHASE):
    return solution(phase)


@cache
def faulty():
    game = right()["blackjack.py"]
    assert "Yay! The dealer busted." in game
    return edited(right(), "Yay! The dealer busted.", "The dealer is bust.")


def stubs(phase=PHASE):
    folder = ROOT / "phases" / f"phase{phase}"
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.py")}


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def habits(serial):
    """Each habit's files, what should come of them, and any earlier attempt."""
    objects = right()["objects.py"]
    game = right()["blackjack.py"] + f"\n# Copy {serial}\n"
    wrong = faulty()["blackjack.py"] + f"\n# Copy {serial}\n"
    both = {"objects.py": objects, "blackjack.py": game}
    renamed = game.replace("from objects import", "from My_Name_objects import")
    clutter = {"__MACOSX/._blackjack.py": b"\0\5", "venv/lib/site-packages/blackjack.py": "1/0"}
    return {
        "plain": lambda: (both, RIGHT),
        "faulty": lambda: ({**both, "blackjack.py": wrong}, FAULTY),
        "own name": lambda: ({"My_Name_objects.py": objects, "My_Name_bj.py": renamed}, RIGHT),
        "numbered": lambda: ({"objects-2.py": objects, "blackjack-1.py": game}, RIGHT),
        "copy": lambda: ({"objects.py.txt": objects, "Blackjack (2).PY": wrong}, FAULTY),
        "alone": lambda: ({"blackjack.py": game.replace("\n", "\r\n").encode("utf-8-sig")}, RIGHT),
        "zip": lambda: ({"work.zip": zipped(under("My Project", both | clutter))}, RIGHT),
        "zip in zip": lambda: ({"a.zip": zipped({"b/c.zip": zipped(both)})}, RIGHT),
        "phases": lambda: (
            {"all.zip": zipped(under("phase2", right(2)) | under("phase3", both))},
            RIGHT,
        ),
        "versions": lambda: (
            {"objects.py": objects, "blackjack_v9.py": wrong, "blackjack_v10.py": game},
            RIGHT,
        ),
        "nameless": lambda: ({"cards.py": objects, "main.py": game}, RIGHT),
        "again": lambda: (both, RIGHT, {**both, "blackjack.py": wrong}),
        "worse": lambda: ({**both, "blackjack.py": wrong}, FAULTY, both),
        "pdf": lambda: ({"blackjack.pdf": b"%PDF-1.7", "Screenshot 1.png": b"\x89PNG"}, LISTED),
        "two": lambda: ({"blackjack_a.py": game, "blackjack_b.py": wrong}, LISTED),
        "utf-16": lambda: ({"blackjack.py": game.encode("utf-16")}, LISTED),
        "escape": lambda: ({"work.zip": zipped({"../../blackjack.py": game})}, LISTED),
        "absent": lambda: ({}, ABSENT),
    }


@dataclass
class Person:
    number: int
    first: str
    last: str
    habit: str
    files: dict
    outcome: str
    earlier: dict = field(default_factory=dict)
    namesake: bool = False

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def username(self):
        return f"u_{self.number:05}"

    @property
    def email(self):
        return f"{self.username}@example.edu"

    def attempts(self):
        """The earlier one sorts after the later one as text, wherever a month is spelled."""
        last = datetime(2026, 4, 1, 9, 5, 7)
        return [(last - timedelta(days=2), self.earlier)] * bool(self.earlier) + [
            (last, self.files)
        ]


def make_class(size):
    """The last two share a name, and only one of them has right work."""
    people = []
    for number, habit in zip(range(size - 2), itertools.cycle(habits(0)), strict=False):
        tag = "".join(chr(97 + int(digit)) for digit in str(number))
        first, last = FIRST[number % len(FIRST)], LAST[number % len(LAST)] + tag
        people.append(Person(number, first, last, habit, *habits(number)[habit]()))
    for number, habit in enumerate(("plain", "faulty"), size - 2):
        people.append(Person(number, "Sam", "Lee", habit, *habits(number)[habit](), namesake=True))
    return people


def table(rows, **dialect):
    sheet = io.StringIO()
    csv.writer(sheet, **dialect).writerows(rows)
    return sheet.getvalue()


def canvas(people):
    files, uploads = {}, itertools.count(9_000_000)
    for person in people:
        slug = "".join(filter(str.isalnum, person.last + person.first)).lower()
        late = "_LATE" * (person.number % 7 == 3)
        for name, content in person.files.items():
            files[f"{slug}{late}_{48000 + person.number}_{next(uploads)}_{name}"] = content
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz 1 (7)"]
        + ["Blackjack Phase 2 (8)", "Blackjack Phase 3 (9)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", "", "", ""],
        ["    Points Possible", "", "", "", "", "10.00", "50.00", "50.00", "(read only)"],
        *(
            [f"{each.last}, {each.first}", 48000 + each.number, f"00{each.number}", each.email]
            + ["CS 2", "9.50", "EX", "7.00", "91.2"]
            for each in people
        ),
        ["Student, Test", "99999", "", "f00d", "CS 2", "", "", "", ""],
    ]
    return files, table(rows, lineterminator="\n").encode(), 7


def moodle(people):
    files = {}
    for each in people:
        files |= under(f"{each.name}_{70000 + each.number}_assignsubmission_file", each.files)
    rows = [
        ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
        + ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
        + ["Feedback comments"],
        *(
            [f"Participant {70000 + each.number}", each.name, each.email, "Submitted", "7.00"]
            + ["50.00", "Yes", "Wednesday, 1 April 2026, 9:05 AM" if each.files else "-", "-", ""]
            for each in people
        ),
    ]
    return files, table(rows).encode("utf-8-sig"), 4


def blackboard(people):
    files = {}
    for each in people:
        for time, attempt in each.attempts() if each.files else []:
            start = f"Black_jack 3_{each.username}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
            files[f"{start}.txt"] = f"Name: {each.name} ({each.username})\r\nAssignment: x\r\n"
            files |= {f"{start}_{name}": content for name, content in attempt.items()}
    rows = [
        ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
        + ["Total [Total Pts: up to 60 Score] |4090", "Blackjack [Total Pts: 50 Score] |409112"],
        *(
            [each.last, each.first, each.username, f"00{each.number}", "", "Yes", "9.5", "7.00"]
            for each in people
        ),
    ]
    return files, table(rows, delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"), 7


def brightspace(people):
    files = {"index.html": "<html></html>"}
    for each in people:
        for time, attempt in each.attempts():
            when = f"{time:%b} {time.day}, {time.year} {time.hour}{time:%M} AM"
            files |= under(f"{310000 + each.number}-88215 - {each.name} - {when}", attempt)
    rows = [
        ["OrgDefinedId", "Username", "Last Name", "First Name"]
        + ["Blackjack 3 Points Grade <Numeric MaxPoints:50 Weight:10>", "End-of-Line Indicator"],
        *(
            [f"#00{each.number}", f"#{each.username}", each.last, each.first, "7.00", "#"]
            for each in people
        ),
    ]
    return files, table(rows).encode(), 4


def gradescope(people):
    """Its grades go to a Canvas gradebook."""
    files, metadata = {}, ["---"]
    for each in people:
        if each.files:
            files |= under(f"submission_{2800 + each.number}", each.files)
            metadata += [
                f"submission_{2800 + each.number}:\n  :submitters:\n  - :name: {each.name}",
                f"    :sid: '00{each.number}'\n    :email: {each.email}",
                "  :created_at: 2026-04-01 09:05:07.123456000 Z\n  :score: 0.0\n  :results:",
                "    tests:\n    - name: x\n      output: |\n        :submitters:\n...",
            ]
    files["submission_metadata.yml"] = "\n".join(metadata)
    return under("assignment_55_export", files), *canvas(people)[1:]


LMSES = {lms.__name__: lms for lms in (canvas, moodle, blackboard, brightspace, gradescope)}


def write_download(lms, people, folder):
    """Returns the zip, the gradebook export, and the place of the column to be filled."""
    files, export, column = LMSES[lms](people)
    folder.mkdir(parents=True, exist_ok=True)
    download = folder / "download.zip"
    download.write_bytes(zipped(files))
    gradebook = folder / ("export.xls" if lms == "blackboard" else "export.csv")
    gradebook.write_bytes(export)
    return download, gradebook, column


if __name__ == "__main__":
    write_download(sys.argv[1], make_class(int(sys.argv[2])), Path(sys.argv[3]))

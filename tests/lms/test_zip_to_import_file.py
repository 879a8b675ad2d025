"""A made-up, messy class goes from each LMS's zip to its import file in one command."""

import csv
import io
import zipfile

import pytest
from made_up_class import (
    ABSENT,
    FAULTY,
    LISTED,
    LMSES,
    MAXIMUM,
    PHASE,
    RIGHT,
    faulty,
    habits,
    make_class,
    write_download,
)
from support import read_grades, run

ONE_OF_EACH = len(habits(0)) + 2


def rows_of(path):
    tabs = path.suffix == ".xls"
    text = path.read_bytes().decode("utf-16" if tabs else "utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter="\t" if tabs else ","))


@pytest.mark.parametrize("size", [ONE_OF_EACH, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("lms", LMSES)
def test_every_student_is_right_or_listed(tmp_path, grade, lms, size):
    people = make_class(size)
    download, export, column = write_download(lms, people, tmp_path)
    out = tmp_path / "out"

    done = run("grade", download, "--phase", PHASE, "--out", out, "--gradebook", export)

    assert done.returncode == 0, done.stdout + done.stderr
    scores = {RIGHT: 100, FAULTY: grade(faulty(), PHASE).score}
    assert 85 < scores[FAULTY] < 100
    [import_file] = out.glob("*-import.*")
    before, after = rows_of(export), rows_of(import_file)
    assert [row[:column] + row[column + 1 :] for row in after] == [
        row[:column] + row[column + 1 :] for row in before
    ]
    cells = [new[column] for old, new in zip(before, after, strict=True) if old[column] == "7.00"]
    grades = read_grades(out).values()
    for person, cell in zip(people, cells, strict=True):
        own = [row for row in grades if person.last in row["name"] and person.first in row["name"]]
        own = [row for row in own if len(row["name"].replace(",", "")) == len(person.name)]
        assert own, person.name
        nameless = person.namesake and lms == "brightspace"
        if person.outcome in (LISTED, ABSENT) or nameless:
            assert cell == "7.00", person.habit
            assert all(row["attention"] for row in own), person.habit
            assert nameless or [row["score"] for row in own] == [""], person.habit
        else:
            expected = scores[person.outcome] * MAXIMUM / 100
            assert float(cell) == pytest.approx(expected, abs=0.005), person.habit
            assert not any(row["attention"] for row in own), person.habit

    feedback = out / "feedback.zip"
    assert feedback.exists() == (lms in ("canvas", "moodle"))
    if feedback.exists():
        with zipfile.ZipFile(feedback) as archive:
            numbers = {int(name.split("_")[1]) % 1000 for name in archive.namelist()}
        assert numbers >= {person.number for person in people if person.outcome in scores}

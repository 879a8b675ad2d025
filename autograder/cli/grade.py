"""`autograder grade`: a class in, grades and feedback out."""

import csv
import io
from functools import partial
from pathlib import Path

import click

from autograder.cli.options import kit_option, phase_option
from autograder.files import write_whole
from autograder.grading.batch import Grading, grade_class
from autograder.grading.record import Record, file_stem
from autograder.grading.secret import course_secret
from autograder.intake.detect import find_entries
from autograder.kit.locate import find_kit, find_phase
from autograder.reports.text import feedback_report


@click.command("grade")
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@phase_option
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@kit_option
@click.option("--workers", type=click.IntRange(1), help="How many to grade at once.")
def command(
    submissions: Path, phase: int | None, out: Path, kit_name: str | None, workers: int | None
) -> None:
    """Grade a class, and write its grades and feedback."""
    kit = find_kit(kit_name)
    phase = find_phase(kit, phase)
    entries = find_entries(submissions, kit, phase).entries
    grading = Grading.prepare(kit, phase, course_secret(kit))
    done = grade_class(grading, entries, out, partial(_finish, out), workers)
    with click.progressbar(done, len(entries), "Grading", show_pos=True) as rows:
        table = sorted(rows)
    sheet = io.StringIO()
    header = ["student", "score", "behaviour", "text", "extra", "status", "attention"]
    csv.writer(sheet).writerows([header, *table])
    write_whole(out / "grades.csv", sheet.getvalue())
    click.echo(f"Grades: {out / 'grades.csv'}")


def _finish(out: Path, record: Record) -> list[str]:
    scores = [""] * 4
    if result := record.result:
        write_whole(
            out / "feedback" / f"{file_stem(record.student.key)}.txt", feedback_report(result)
        )
        scores = [f"{n:g}" for n in (result.score, result.behaviour, result.text, result.extra)]
    return [record.student.key, *scores, record.status, " ".join(record.attention)]

"""`autograder check`: the public checks, on one's own work."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

from autograder.cli.options import kit_option, phase_option
from autograder.judging.judge import Judge
from autograder.judging.suite import Suite
from autograder.reports.text import check_report
from autograder.running.transport import Launcher
from autograder.student.context import WORK, current_launch, say, workplace_for


@click.command("check")
@click.argument("folder", required=False, type=WORK)
@phase_option
@kit_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(folder: Path | None, phase: int | None, kit_name: str | None, as_json: bool) -> None:
    """Run the public checks on your work, and show what to fix next."""
    place = workplace_for(folder, phase, kit_name)
    with Launcher(place.kit) as launcher:
        result = Judge(Suite(place.kit, place.phase), launcher).judge(place.submission())
    if as_json:
        click.echo(json.dumps(asdict(result), indent=1))
    else:
        click.secho(f"{place.title}\n", bold=True)
        say(check_report(result, current_launch().command))
    sys.exit(0 if result.full_marks else 1)

"""`autograder check`: the public checks, on one's own work."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

from autograder.cli.options import kit_option, phase_option
from autograder.judging.judge import Judge
from autograder.judging.suite import Suite
from autograder.kit.locate import find_kit, find_phase
from autograder.reports.text import check_report
from autograder.running.submission import Submission
from autograder.running.transport import Launcher


@click.command("check")
@click.argument(
    "folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@phase_option
@kit_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(folder: Path, phase: int | None, kit_name: str | None, as_json: bool) -> None:
    """Run the public checks on your work, and show what to fix next."""
    kit = find_kit(kit_name, folder)
    phase = find_phase(kit, phase, folder)
    with Launcher(kit) as launcher:
        result = Judge(Suite(kit, phase), launcher).judge(Submission.read(folder))
    if as_json:
        click.echo(json.dumps(asdict(result), indent=1))
    else:
        click.secho(f"{kit.manifest.title}, Phase {phase}: {kit.phase(phase).title}\n", bold=True)
        click.echo(check_report(result, "autograder"))
    sys.exit(0 if result.full_marks else 1)

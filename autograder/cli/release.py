"""`autograder release`: what students get."""

from pathlib import Path

import click

from autograder.cli.options import kit_option, phase_option
from autograder.kit.locate import find_kit, find_phase
from autograder.release.folder import release_files, release_name, write_release


@click.command("release")
@phase_option
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@kit_option
@click.option("--fill-earlier", is_flag=True, help="Fill earlier phases with the reference.")
@click.option("--github", is_flag=True, help="Add a GitHub Actions workflow that runs the checks.")
def command(
    phase: int | None, out: Path, kit_name: str | None, fill_earlier: bool, github: bool
) -> None:
    """Make the folder and the zip that students get for a phase."""
    kit = find_kit(kit_name)
    phase = find_phase(kit, phase)
    folder = out / (release_name(kit, phase) + "-filled" * fill_earlier)
    archive = write_release(folder, release_files(kit, phase, fill_earlier, github))
    click.echo(f"For students: {archive}\nThe same, unzipped: {folder}")

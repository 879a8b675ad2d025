"""`autograder transcripts`: regenerate everything that comes from the reference."""

import difflib
import sys
from pathlib import Path

import click

from autograder.authoring.generated import Ledger
from autograder.authoring.reference import Reference
from autograder.authoring.regeneration import Change, regenerate
from autograder.authoring.workers import Workers
from autograder.cli.options import kit_option
from autograder.errors import InputError
from autograder.files import write_whole
from autograder.kit.kit import Kit
from autograder.kit.locate import find_kit

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@click.command("transcripts")
@kit_option
@click.option("--check", "only_check", is_flag=True, help="Only compare. Exit 1 on any change.")
@click.option("--yes", is_flag=True, help="Accept every change without asking.")
def command(kit_name: str | None, only_check: bool, yes: bool) -> None:
    """Record the transcripts and stubs again from the reference, and show what changes."""
    kit = find_kit(kit_name)
    reference, ledger = Reference(kit), Ledger(kit)
    with Workers(kit) as workers:
        plan = regenerate(reference, workers)
    changes, pending = plan.changes, plan.pending
    generated = {change.path: change.new for change in plan.generated}
    edited = [c.path for c in pending if c.path in generated and ledger.was_edited(c.path)]
    for change in pending:
        if change.path != kit.derived_path:
            _show_diff(change, kit.root)
    for warning in (warning for change in changes for warning in change.warnings):
        click.secho(f"Warning: {warning}", fg="yellow")
    if not pending:
        click.echo(
            f"All {len(kit.transcripts)} transcripts and the generated files are up to date."
        )
        return
    if only_check:
        click.echo(
            f"{len(pending)} files would change. Run `autograder transcripts` to write them."
        )
        sys.exit(1)
    if edited:
        raise InputError(_edited_message(kit, edited))
    if not (yes or click.confirm(f"Write these {len(pending)} files?")):
        sys.exit(1)
    for change in pending:
        write_whole(change.path, change.new)
    ledger.record(generated)
    click.echo(f"Wrote {len(pending)} files.")


def _show_diff(change: Change, root: Path) -> None:
    click.secho(change.path.relative_to(root).as_posix(), bold=True)
    diff = difflib.unified_diff(change.old.split("\n"), change.new.split("\n"), lineterm="", n=1)
    for line in list(diff)[2:]:
        click.secho(line, fg=_COLOURS.get(line[:1]))


def _edited_message(kit: Kit, edited: list[Path]) -> str:
    names = ", ".join(path.relative_to(kit.root).as_posix() for path in edited)
    return (
        f"Nothing was written, since these generated files were edited by hand: {names}. "
        f"Make the change in solutions/{edited[0].name}, and delete or move the edited files."
    )

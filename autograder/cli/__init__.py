"""The `autograder` command. Each module here named for a command defines it as `command`."""

import contextlib
import importlib
import importlib.util
import io
import sys
from typing import Any

import click

from autograder.errors import GraderFault, InputError

# In the order of the help page. A release leaves out the modules of the staff commands.
_COMMANDS = (
    *("demo", "check", "play", "advance", "submit"),
    *("init", "release", "grade", "gradebook"),
    *("transcripts", "record", "audit", "new"),
)


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports a command only when it is used, so that `check` starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _COMMANDS if importlib.util.find_spec(f"{__name__}.{name}")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS or not importlib.util.find_spec(f"{__name__}.{cmd_name}"):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Refusal(str(error)) from error
        except GraderFault as error:
            raise _Refusal(f"the grader itself failed, not the work: {error}") from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise _Refusal(f"{error.filename or 'a file'}: {error.strerror or error}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
def cli() -> None:
    """Check and grade programs against transcripts recorded from a reference solution."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(ValueError):
                stream.reconfigure(errors="backslashreplace")
    cli(prog_name="autograder")

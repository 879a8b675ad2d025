"""Where a child starts: alone on a pair of pipes, or as a fork server that makes children."""

import contextlib
import gc
import os
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from autograder.child.habits import Habits
from autograder.child.limits import limit_resources
from autograder.child.protocol import Channel
from autograder.child.session import Session

_exit_process = os._exit


def main() -> NoReturn:
    channel = Channel(os.dup(0), os.dup(1))
    setup = channel.receive()
    serve = _prepare(setup)
    if setup["forks"]:
        _serve_forks(channel, serve)
    serve(channel)


def _prepare(setup: dict[str, Any]) -> Callable[[Channel], NoReturn]:
    """Do once all that is the same for every submission."""
    sys.path.pop()  # The folder that holds this package.
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    for name in setup["preload"]:
        __import__(name)
    rig = None
    for name, source in setup["rig"]:
        rig = sys.modules[name] = ModuleType(name)
        exec(compile(source, f"<{name}>", "exec"), vars(rig))
    for name, _source in setup["rig"]:
        del sys.modules[name]
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    habits = Habits()
    gc.freeze()

    def serve(channel: Channel) -> NoReturn:
        try:
            limit_resources()
            Session(channel, rig, habits, setup["scratch"]).serve()
        finally:
            _exit_process(1)

    return serve


def _serve_forks(channel: Channel, serve: Callable[[Channel], NoReturn]) -> NoReturn:
    """Fork a child for each socket received, and end it at the next byte or when the grader goes.

    This process never reads a submission, a check or a secret.
    """
    os.close(channel.outgoing)
    control = socket.socket(fileno=channel.incoming)
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        child = os.fork()
        if child == 0:
            control.close()
            serve(Channel(descriptors[0], descriptors[0]))
        os.close(descriptors[0])
        with contextlib.suppress(OSError):
            control.sendall(child.to_bytes(4, "big"))
            control.recv(1)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    _exit_process(0)

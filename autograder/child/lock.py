"""Shuts a forked child into the sandbox that the parent has prepared. Linux only."""

import contextlib
import ctypes
import os
import signal
import sys
from collections.abc import Callable
from typing import Any

assert sys.platform == "linux"

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_LANDLOCK_RESTRICT_SELF = 446
_BYTES_PER_INSTRUCTION = 8


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def prepare_lock(lock: dict[str, Any]) -> Callable[[], None]:
    """Runs once in the fork server. The function that it returns runs in each child."""
    libc = ctypes.CDLL(None, use_errno=True)
    prctl, syscall = libc.prctl, libc.syscall
    prctl.argtypes = syscall.argtypes = (ctypes.c_long,) * 5
    program = _Program(len(lock["filter"]) // _BYTES_PER_INSTRUCTION, lock["filter"])
    for library in lock.get("link", ()):
        with contextlib.suppress(OSError):
            ctypes.CDLL(library)

    def check(status: int) -> None:
        if status:
            raise OSError(ctypes.get_errno(), "the sandbox was refused")

    def enter() -> None:
        if "root" in lock:
            os.chroot(lock["root"])
            os.chdir("/")
            os.setgroups([])
            os.setgid(lock["user"])
            os.setuid(lock["user"])
        check(prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        check(prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        if "ruleset" in lock:
            check(syscall(_LANDLOCK_RESTRICT_SELF, lock["ruleset"], 0, 0, 0))
            os.close(lock["ruleset"])
        check(prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program), 0, 0))

    return enter

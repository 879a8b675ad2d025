"""Makes harmless habits work and every run the same: pauses, screen clearing, clocks, chance."""

import builtins
import io
import os
import random
import site
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from types import ModuleType
from typing import Any, NoReturn

from autograder.child.hashes import PinnedHashes

_CLOCK_START = 1_700_000_000
_STANDARD_STREAMS: dict[object, str] = {
    0: "__stdin__",
    1: "__stdout__",
    "/dev/stdin": "__stdin__",
    "/dev/stdout": "__stdout__",
}


class Habits:
    """Patches the standard library once, then puts it back to that state before each check."""

    def __init__(self) -> None:
        self._entropy = 0
        self._bytes: random.Random | None = None
        self._seconds = 0.0
        self._hashes = PinnedHashes()
        site.setquit()
        site.sethelper()
        self._pin_chance()
        self._pin_clock()
        _redirect_system_calls()
        self._recursion_limit = sys.getrecursionlimit()
        self._snapshots = [
            (vars(module), dict(vars(module))) for module in (builtins, random, os, time, sys)
        ]

    def reset(self) -> None:
        for namespace, snapshot in self._snapshots:
            namespace.update(snapshot)
            if len(namespace) != len(snapshot):
                for name in namespace.keys() - snapshot.keys():
                    del namespace[name]
        sys.setrecursionlimit(self._recursion_limit)
        sys.modules.pop("fileinput", None)  # It holds on to the last check's keyboard.
        self._seconds = 0.0
        self._hashes.forget()
        self.pin_random(0)

    def adapt_to(self, sources: Iterable[str]) -> None:
        """Patch the modules that are too slow to import for everyone, if this work names them."""
        text = "".join(sources)
        if "subprocess" in text:  # Students start other programs only to clear the screen.
            import subprocess

            _patch(subprocess, call=_succeed, check_call=_succeed)
            _patch(subprocess, run=lambda args, **_: subprocess.CompletedProcess(args, 0, "", ""))
        if "threading" in text:
            import threading

            wait = threading.Event.wait
            threading.Event.wait = lambda self, timeout=None: wait(self, timeout and 0.001)  # type: ignore[method-assign]
        if "asyncio" in text:  # A real event loop needs sockets.
            _patch(__import__("asyncio"), run=_run_at_once, sleep=_sleep_at_once)
        if "datetime" in text:
            _pin_dates()
        if "dataclass" in text:
            _compile_dataclasses_once()
            self._hashes.adapt_dataclasses()
        if "getpass" in text:
            _patch(__import__("getpass"), getpass=lambda prompt="Password: ": input(prompt))
        if "locale" in text:
            _patch(__import__("locale"), setlocale=lambda *_args, **_kwargs: "C")

    def pin_random(self, number: int) -> None:
        """Start every source of randomness from the state that `number` names."""
        self._entropy, self._bytes = number << 32, None
        random.seed()
        self._hashes.restart()

    def _fresh_seed(self) -> int:
        self._entropy += 1
        return self._entropy

    def _pin_chance(self) -> None:
        real_seed = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            real_seed(generator, self._fresh_seed() if a is None else a, version)

        def urandom(size: int) -> bytes:
            self._bytes = self._bytes or random.Random()
            return self._bytes.randbytes(size)

        def shuffle(items: Any) -> None:
            """Sorting by random keys is as fair, and runs in C. Most games spend much time here."""
            if type(items) is list:
                items.sort(key=partial(next, iter(generator.random, None)))
            else:
                generator.shuffle(items)

        generator = vars(random)["_inst"]
        random.Random.seed = seed  # type: ignore[method-assign,assignment]
        _patch(random, seed=generator.seed, shuffle=shuffle, _urandom=urandom)
        _patch(os, urandom=urandom)

    def _pin_clock(self) -> None:
        def now() -> float:
            # A second passes at each look, so that a busy wait ends at once.
            self._seconds += 1.001
            return _CLOCK_START + self._seconds

        def sleep(seconds: float) -> None:
            self._seconds += seconds

        for name in ("time", "monotonic", "perf_counter"):
            _patch(time, **{name: now, f"{name}_ns": lambda: int(now() * 1e9)})
        _patch(time, sleep=sleep)


def _redirect_system_calls() -> None:
    real_open, real_read, real_write = builtins.open, os.read, os.write

    def open_(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if isinstance(file, int | str) and file in _STANDARD_STREAMS:
            stream = getattr(sys, _STANDARD_STREAMS[file])
            return stream.buffer if "b" in mode else stream
        if file == os.devnull:  # A chroot has none.
            return io.BytesIO() if "b" in mode else io.StringIO()
        return real_open(file, mode, *args, **kwargs)

    def read(descriptor: int, size: int) -> Any:
        return open_(0, "rb").read1(size) if descriptor == 0 else real_read(descriptor, size)

    def write(descriptor: int, data: bytes) -> Any:
        return open_(1, "wb").write(data) if descriptor == 1 else real_write(descriptor, data)

    def exit_now(status: int) -> NoReturn:
        raise SystemExit(status)

    _patch(builtins, open=open_)
    _patch(io, open=open_)
    _patch(os, read=read, write=write, _exit=exit_now, system=_succeed, chmod=_succeed)
    _patch(
        os,
        popen=lambda *_args: io.StringIO(),
        get_terminal_size=lambda *_: os.terminal_size((80, 24)),
    )


def _patch(module: ModuleType, **functions: Callable[..., object]) -> None:
    """Like the built-in ones, these must not turn into methods in a class, as in 3.10's pathlib."""
    vars(module).update({name: staticmethod(function) for name, function in functions.items()})


def _succeed(*_args: object, **_kwargs: object) -> int:
    return 0


async def _sleep_at_once(seconds: float, result: object = None) -> object:
    time.sleep(seconds)
    return result


def _run_at_once(coroutine: Any) -> object:
    try:
        while True:
            coroutine.send(None)
    except StopIteration as end:
        return end.value


def _pin_dates() -> None:
    """`datetime.now` reads the system's clock in C, past the pinned `time.time`."""
    import datetime as dates

    class datetime(dates.datetime):
        @classmethod
        def now(cls, tz: Any = None) -> Any:
            return cls.fromtimestamp(time.time(), tz)

        @classmethod
        def utcnow(cls) -> Any:
            return cls.now(dates.timezone.utc).replace(tzinfo=None)

    vars(dates)["datetime"] = datetime


def _compile_dataclasses_once() -> None:
    """Each import of a dataclass writes its methods as text, which is the same in every check."""
    compiled = cache(partial(compile, filename="<string>", mode="exec"))
    _patch(__import__("dataclasses"), exec=lambda text, *scopes: exec(compiled(text), *scopes))

"""The peer to beat: pytest and pexpect with no delays, `python -S -I`, and a process a game.

pytest runs this in a student's folder, beside the expected.json of the class. It has no isolation.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

import pexpect
import pytest

EXPECTED = json.loads(Path(os.environ["BASELINE_EXPECTED"]).read_text())
_START = "import sys; sys.path.insert(0, '.'); "
_CHECKER = "from objects import *\nwhile True: exec(compile(input('>>> '), '', 'single'))"


def start(code: str) -> Any:
    arguments = ["-S", "-I", "-X", "utf8", "-c", _START + code]
    child: Any = pexpect.spawn(sys.executable, arguments, encoding="utf-8", echo=False, timeout=5)
    child.delaybeforesend = child.delayafterread = None
    child.ptyproc.delayafterclose = child.ptyproc.delayafterterminate = 0
    return child


def printed(child: Any) -> str:
    return str(child.before).replace("\r\n", "\n")


@pytest.mark.parametrize("game", EXPECTED["games"], ids=lambda game: game["seed"])
def test_game(game: dict[str, Any]) -> None:
    child = start(f"import random, blackjack; random.seed({game['seed']}); blackjack.main()")
    for output, prompt, answer in game["turns"]:
        child.expect_exact(prompt)
        assert printed(child) == output
        child.sendline(answer)
    child.expect(pexpect.EOF)
    assert printed(child) == game["ending"]
    child.wait()


@pytest.fixture(scope="module")
def checker() -> Any:
    """One process serves all the short checks."""
    child = start(_CHECKER)
    child.expect_exact(">>> ")
    return child


@pytest.mark.parametrize("steps", EXPECTED["checks"])
def test_short_check(checker: Any, steps: list[list[str]]) -> None:
    for step, value in steps:
        checker.sendline(step)
        checker.expect_exact(">>> ")
        assert printed(checker) == value

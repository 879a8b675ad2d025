"""The common workload, 20 three-round games and 20 short checks, set up for each grader."""

import contextlib
import io
import random
import shutil
import sys
from pathlib import Path
from typing import Any

from autograder.kit.kit import Kit
from benchmarks.measure import measure

GAMES = 20
SHORT_CHECKS = 20
ROUNDS = 3

_MANIFEST = """
name = "workload"
title = "Benchmark workload"
files = ["objects.py", "blackjack.py"]
libraries = ["cardrig"]
phases = [{number = 1, title = "-"}, {number = 2, title = "-"}, {number = 3, title = "-"}]
tasks = [
  {id="1", title="-", phase=1, until=1, points = 85, file = "objects.py", code = ["Card.value"]},
  {id="2", title="-", phase=2, until=2, points = 85, file = "objects.py", code = ["Card.value"]},
  {id = "short", title = "-", phase = 3, points = 40, file = "objects.py", code = ["Card.value"]},
  {id = "games", title = "-", phase = 3, points = 45, file = "blackjack.py", code = ["main"]},
]
"""
_PLAYER = f"""
def player(chance):
    again = iter("y" * {ROUNDS - 1} + "n")

    def answer(question):
        if question.asker == "getBet":
            return "10"
        if question.asker == "play_playerHand":
            return "h" if question.state["points"] < 16 else "s"
        return next(again)

    return answer
"""


def short_checks() -> list[list[str]]:
    ranks = ["2", "5", "7", "9", "10", "Jack", "Queen", "King", "Ace", "3"]
    checks = []
    for rank in ranks:
        card = f'Card("{rank}", "Hearts")'
        checks.append([f"{card}.value", f"str({card})", f'{card} < Card("8", "Hearts")'])
        checks.append(["hand = Hand()", f"hand.addCard({card})", "hand.points", "len(Deck())"])
    return checks[:SHORT_CHECKS]


def write_our_kit(blackjack: Kit, folder: Path) -> Path:
    """The Blackjack reference and rig, with the workload as its only Phase 3 checks."""
    (folder / "solutions").mkdir(parents=True)
    (folder / "transcripts").mkdir()
    shutil.copy(blackjack.root / "rig.py", folder)
    for name in blackjack.manifest.files:
        shutil.copy(blackjack.solutions_folder / name, folder / "solutions")
    (folder / "kit.toml").write_text(_MANIFEST)
    (folder / "solutions/hidden.py").write_text(_PLAYER)
    bodies = {f"game{seed}": f"task: games\nseed: {seed}\n" for seed in range(GAMES)}
    for task in "12":
        bodies[task] = f"task: {task}\n\n>>> 1\n"
    for number, steps in enumerate(short_checks()):
        bodies[f"short{number}"] = "task: short\n\n" + "".join(f">>> {step}\n" for step in steps)
    for name, body in bodies.items():
        (folder / f"transcripts/{name}.txt").write_text(f"title: {name}\n{body}")
    measure(["-m", "autograder", "transcripts", "--yes"], folder)
    return folder


def seeded_expectations(solution: Path) -> dict[str, Any]:
    """What the peers compare with: the reference's runs under `random.seed`, and its values."""
    sys.path.insert(0, str(solution))
    game, objects = __import__("blackjack"), __import__("objects")
    sys.path.pop(0)
    values = []
    for steps in short_checks():
        names = dict(vars(objects))
        values.append([[step, _value(step, names)] for step in steps])
    return {"games": [_play(game, seed) for seed in range(GAMES)], "checks": values}


def _value(step: str, names: dict[str, Any]) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        exec(compile(step, "<step>", "single"), names)
    return screen.getvalue()


def _play(game: Any, seed: int) -> dict[str, Any]:
    again, turns, screen = iter("y" * (ROUNDS - 1) + "n"), [], io.StringIO()

    def answer(prompt: str) -> str:
        caller = sys._getframe(1)
        if caller.f_code.co_name == "play_playerHand":
            typed = "h" if caller.f_locals["self"].playerHand.points < 16 else "s"
        else:
            typed = "10" if caller.f_code.co_name == "getBet" else next(again)
        turns.append([screen.getvalue(), prompt, typed])
        screen.seek(screen.truncate(0))
        return typed

    game.input = answer
    random.seed(seed)
    with contextlib.redirect_stdout(screen):
        game.main()
    return {"seed": seed, "turns": turns, "ending": screen.getvalue()}

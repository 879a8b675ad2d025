"""Records what the reference does with a check's inputs."""

import random
import re
from collections.abc import Callable
from dataclasses import replace

from autograder.authoring.reference import Reference
from autograder.child.protocol import NOTE, STEP, VALUE, Event
from autograder.errors import InputError
from autograder.judging.suite import separate_rounds
from autograder.kit.transcript import Transcript
from autograder.running.job import make_job
from autograder.running.runner import Answerer, Question, Runner
from autograder.running.transport import Launcher

HIDDEN_FILE = "solutions/hidden.py"
MAX_ANSWERS = 500

Player = Callable[[Question], str]
"""Answers one game's questions. A kit's `hidden.py` makes one with `player(chance)`."""


class Recorder:
    """Runs one phase of the reference."""

    def __init__(self, reference: Reference, phase: int, launcher: Launcher) -> None:
        self.kit = reference.kit
        self.hidden_module = self.kit.load_module(HIDDEN_FILE)
        self._runner = Runner(self.kit, launcher, reference.submission(phase))

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *exception: object) -> None:
        self._runner.__exit__(*exception)

    def player(self, seed: str) -> Answerer:
        """The kit's automatic player. Without one, no question gets an answer."""
        make = getattr(self.hidden_module, "player", None)
        return make(random.Random(seed)) if make else lambda question: None

    def record(self, transcript: Transcript, answerer: Answerer) -> Transcript:
        """The transcript with the reference's own run in it. A hidden one keeps its round marks."""
        asked = 0

        def answer(question: Question) -> str | None:
            nonlocal asked
            asked += 1
            return answerer(question) if asked <= MAX_ANSWERS else None

        job = make_job(self.kit, transcript, interactive=True)
        (recording,) = self._runner.run([job], answer)
        ending = recording.ending
        if ending and not (
            ending.kind == "exit" and transcript.steps == [self.kit.manifest.program]
        ):
            where = f"solutions/{ending.place.file}:{ending.place.line}: " * bool(ending.place.line)
            what = f"{ending.error or ending.kind} {ending.detail}".strip()
            if ending.kind == "asks":
                what = "it asks for more answers than the check has"
            raise InputError(f"{where}the reference does not finish {transcript.name}: {what}")
        start = next(index for index, (kind, _) in enumerate(recording.events) if kind == STEP)
        events = recording.events[start:]
        return replace(
            transcript, events=events if transcript.hidden else separate_rounds(events)[0]
        )


def reaches(events: list[Event], goal: str) -> bool:
    """Whether one of the rig's notes, or one value, holds every comma-separated phrase."""
    phrases = [rf"(?<![\w.]){re.escape(each.strip())}(?![\w.])" for each in goal.split(",")]
    facts = (text for kind, text in events if kind in (NOTE, VALUE))
    return not goal or any(all(re.search(phrase, fact) for phrase in phrases) for fact in facts)

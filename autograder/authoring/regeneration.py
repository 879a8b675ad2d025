"""Works out what regenerating a kit would change, without writing anything."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from autograder.authoring.generated import generated_files, handouts
from autograder.authoring.recorder import Recorder, reaches
from autograder.authoring.reference import Reference
from autograder.authoring.signatures import signatures
from autograder.authoring.workers import Workers
from autograder.child.protocol import OUTPUT
from autograder.files import read_text
from autograder.judging.suite import Suite
from autograder.kit.derived import Derived
from autograder.kit.transcript import Transcript, format_transcript, rows
from autograder.running.runner import Answerer, Question
from autograder.running.transport import Launcher


@dataclass
class Change:
    path: Path
    new: str
    warnings: list[str] = field(default_factory=list)
    transcript: Transcript | None = None

    @cached_property
    def old(self) -> str:
        return read_text(self.path) if self.path.exists() else ""


@dataclass
class Regeneration:
    recorded: list[Change]
    derived: Change
    generated: list[Change]
    """Files that are wholly ours."""
    handouts: list[Change]

    @property
    def changes(self) -> list[Change]:
        return [*self.recorded, *self.generated, *self.handouts, self.derived]

    @property
    def pending(self) -> list[Change]:
        return [change for change in self.changes if change.new != change.old]

    @property
    def warnings(self) -> list[str]:
        return [warning for change in self.recorded for warning in change.warnings]


def regenerate(reference: Reference, workers: Workers) -> Regeneration:
    generated = [Change(*item) for item in generated_files(reference).items()]
    pages = [Change(*item) for item in handouts(reference.kit).items()]
    recorded = _rerecord(reference, workers)
    transcripts = [change.transcript for change in recorded if change.transcript]
    return Regeneration(recorded, derive(reference, transcripts, workers), generated, pages)


def _rerecord(reference: Reference, workers: Workers) -> list[Change]:
    """Every public transcript, recorded afresh in the phase of its task."""
    kit, transcripts = reference.kit, reference.kit.transcripts

    def record_phase(phase: int, launcher: Launcher) -> list[Change]:
        with Recorder(reference, phase, launcher) as recorder:
            due = (old for old in transcripts if kit.tasks[old.task].phase == phase)
            return [_rerecord_one(recorder, old) for old in due]

    phases = [phase.number for phase in kit.manifest.phases]
    return [change for changes in workers.map(record_phase, phases) for change in changes]


def _rerecord_one(recorder: Recorder, old: Transcript) -> Change:
    kit = recorder.kit
    script = _Script(old, recorder.player(old.name))
    new = recorder.record(old, script)
    warnings = []
    if old.answers and new.answers != old.answers:
        warnings.append(
            f"{old.name}: its answers no longer fit the game. "
            f"They were {old.answers}, and are now {new.answers}."
        )
    if not reaches(new.events, old.reaches):
        warnings.append(f"{old.name} ({old.title}) no longer reaches `{old.reaches}`.")
    text = format_transcript(new, kit.manifest.program)
    return Change(kit.transcript_path(old.name), text, warnings, new)


class _Script:
    """Types a transcript's answers while they go to the same questions, then lets the player on."""

    def __init__(self, transcript: Transcript, player: Answerer) -> None:
        self._left = [(text, a) for _, text, a in rows(transcript.events) if a is not None][::-1]
        self._player = player
        self._pairs: set[tuple[str, str]] = set()

    def __call__(self, question: Question) -> str | None:
        if self._left:
            old_prompt, answer = self._left.pop()
            kind, text = question.events[-1]
            new_prompt = text.rpartition("\n")[2] if kind == OUTPUT else ""
            old, new = (re.sub(r"[\d.]+", "", prompt) for prompt in (old_prompt, new_prompt))
            # A reworded prompt is fine, so long as old and new prompts pair off one to one.
            if not old or all((old == a) == (new == b) for a, b in self._pairs):
                self._pairs |= {(old, new)} if old else set()
                return answer
            self._left.clear()
        return self._player(question)


def derive(reference: Reference, transcripts: list[Transcript], workers: Workers) -> Change:
    """derived.json for these transcripts."""
    kit = reference.kit
    derived = Derived(verdicts=reference.verdicts())
    suites = {
        phase.number: Suite(kit, phase.number, public=transcripts, derived=derived)
        for phase in kit.manifest.phases
    }
    derived.mistakes, warnings = signatures(reference, suites, workers)
    return Change(kit.derived_path, derived.dumps(), warnings)

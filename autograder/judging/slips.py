"""Gathers wording differences into distinct slips, each to be charged once."""

from autograder.judging.comparison import RawSlip
from autograder.judging.outcome import Outcome
from autograder.judging.result import Slip
from autograder.judging.safe_text import visible
from autograder.judging.suite import Suite


def distinct_slips(suite: Suite, outcomes: list[Outcome]) -> list[Slip]:
    """From passed checks only, since a behaviour failure is not charged again as text."""
    found = [
        (outcome, raw)
        for outcome in outcomes
        if outcome.passed and suite.tasks[outcome.task].file in suite.required_files
        for raw in outcome.final.comparison.slips
    ]
    rewording_places = {raw.place for _, raw in found if raw.expected and raw.place.line}
    slips: dict[object, Slip] = {}
    for outcome, raw in found:
        kind, key = _classify(suite, raw)
        if key == raw.place and raw.place in rewording_places:
            continue  # One print statement made a reworded line and more besides.
        if key in slips:
            slips[key].count += 1
        else:
            slips[key] = _describe(suite, outcome, raw, kind)
    return list(slips.values())


def _classify(suite: Suite, raw: RawSlip) -> tuple[str, object]:
    """The kind of slip, and what makes two sightings the same one."""
    expected, actual = raw.expected, raw.actual
    if expected is None:
        assert actual
        ours = actual.shape in suite.vocabulary.shapes and actual.words
        return "stray", actual.shape if ours else raw.place
    if actual is None:
        return "missing", expected.shape
    if expected.content == actual.content:
        return "moved", expected.shape
    if expected.shown and expected.shown == actual.shown and expected.words in actual.words:
        return "spelling", "spelling"
    return "reworded", expected.shape


def _describe(suite: Suite, outcome: Outcome, raw: RawSlip, kind: str) -> Slip:
    withheld = bool(outcome.final.provided)
    return Slip(
        kind=kind,
        expected=visible(raw.expected.text) if raw.expected else "",
        actual=visible(raw.actual.text) if raw.actual and not withheld else "",
        check=outcome.name,
        task=outcome.task,
        hidden=outcome.hidden,
        file=visible(raw.place.file),
        line=raw.place.line,
        verdict=suite.vocabulary.verdicts.get(raw.expected.words, "") if raw.expected else "",
        withheld=withheld,
    )

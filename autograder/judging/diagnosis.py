"""Names the known mistakes whose behaviour a submission shares."""

from autograder.judging.outcome import Outcome
from autograder.judging.result import Diagnosis
from autograder.judging.suite import Suite
from autograder.kit.derived import Signature


def diagnose(suite: Suite, outcomes: list[Outcome]) -> list[Diagnosis]:
    """The fewest matching mistakes that explain the failures of their own parts."""
    public = {outcome.name: outcome for outcome in outcomes if not outcome.hidden}
    if not any(outcome.difference for outcome in public.values()):
        return []
    signatures = suite.derived.mistakes
    matches = {
        name: match
        for name, signature in signatures.items()
        if (match := _match(suite, signature, public))
    }
    diagnoses = []
    explained: set[str] = set()
    while matches:
        ranks = {name: (len(seen - explained), -unseen) for name, (seen, unseen) in matches.items()}
        best = max(ranks, key=ranks.__getitem__)
        rank, (seen, _) = ranks[best], matches.pop(best)
        if rank[0] == 0:
            break
        twins = any(ranks[name] == rank and other == seen for name, (other, _) in matches.items())
        explained |= seen
        if not twins:  # No guess between two mistakes that fit equally well.
            diagnoses.append(_diagnosis(best, signatures[best], public))
    return diagnoses


def _match(
    suite: Suite, signature: Signature, public: dict[str, Outcome]
) -> tuple[set[str], int] | None:
    """The checks of the mistake's own part that show it, and how many more should have.

    A check that fails sooner says nothing, since a second mistake may hide this one.
    """
    seen: set[str] = set()
    otherwise = hidden_by_another = 0
    for name, fingerprint in signature.failures.items():
        outcome = public.get(name)
        if outcome is None or signature.part not in suite.parts[outcome.task]:
            continue
        if _shows(outcome, fingerprint):
            seen.add(name)
            continue
        difference, turn = outcome.final.difference, int(fingerprint.partition(":")[0])
        if difference is None or difference.turn > turn:
            return None
        otherwise += difference.turn == turn
        hidden_by_another += difference.turn < turn
    return (seen, otherwise + hidden_by_another) if seen and len(seen) >= otherwise else None


def _shows(outcome: Outcome, fingerprint: str) -> bool:
    runs = (outcome, outcome.final)
    return any(run.difference and run.difference.fingerprint == fingerprint for run in runs)


def _diagnosis(name: str, signature: Signature, public: dict[str, Outcome]) -> Diagnosis:
    shown = [
        public[check]
        for check, fingerprint in signature.failures.items()
        if check in public and _shows(public[check], fingerprint)
    ]
    tasks = list(dict.fromkeys(outcome.task for outcome in shown))
    return Diagnosis(name, signature.says, signature.hint, [each.name for each in shown], tasks)

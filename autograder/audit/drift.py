"""What is generated and committed still follows from the reference."""

from autograder.audit.bench import Bench, Proof
from autograder.authoring.regeneration import regenerate

_MAX_NAMED = 5


def nothing_has_drifted(bench: Bench) -> Proof:
    plan = regenerate(bench.reference, bench.workers)
    problems = plan.warnings
    if names := [change.path.relative_to(bench.kit.root).as_posix() for change in plan.pending]:
        more = f" and {len(names) - _MAX_NAMED} more" * (len(names) > _MAX_NAMED)
        problems.append(
            f"Out of date: {', '.join(names[:_MAX_NAMED])}{more}. Run `autograder transcripts`."
        )
    return Proof(f"{len(plan.changes)} files compared with the reference", problems)

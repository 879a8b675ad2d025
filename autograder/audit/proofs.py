"""The proofs, in the order in which they run."""

from collections.abc import Callable

from autograder.audit.bench import Bench, Proof
from autograder.audit.drift import nothing_has_drifted
from autograder.audit.examples import examples_agree
from autograder.audit.known_mistakes import mistakes_are_named
from autograder.audit.mutation import branches_are_covered, mutants_are_caught
from autograder.audit.prose import prose_is_fresh
from autograder.audit.scores import (
    hidden_plans_record,
    points_are_spread,
    reference_earns_all,
    stubs_earn_nothing,
)

PROOFS: dict[str, Callable[[Bench], Proof]] = {
    "points": points_are_spread,
    "generated": nothing_has_drifted,
    "hidden": hidden_plans_record,
    "reference": reference_earns_all,
    "stubs": stubs_earn_nothing,
    "examples": examples_agree,
    "prose": prose_is_fresh,
    "mistakes": mistakes_are_named,
    "branches": branches_are_covered,
    "mutants": mutants_are_caught,
}

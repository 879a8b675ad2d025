"""The two ends of the scale: the reference earns everything, and no work earns nothing."""

import re

from autograder.audit.bench import Bench, Proof, Sources
from autograder.judging.result import PASSED
from autograder.kit.kit import MANIFEST
from autograder.kit.manifest import FULL_MARKS, MAX_TASK_POINTS


def points_are_spread(bench: Bench) -> Proof:
    tasks = bench.kit.manifest.tasks
    return Proof(
        f"the largest of {len(tasks)} tasks is worth {max(task.points for task in tasks):g}",
        [
            f"{MANIFEST}: task {task.id} is worth {task.points:g}, over the limit of "
            f"{MAX_TASK_POINTS}. Split it by rule."
            for task in tasks
            if task.points > MAX_TASK_POINTS
        ],
    )


def hidden_plans_record(bench: Bench) -> Proof:
    hidden = [check for checks, _ in bench.hidden.values() for check in checks]
    checked = {transcript.task for transcript in hidden}
    problems = [
        f"solutions/hidden.py: the plan `{plan.title}` of task {plan.task} no longer reaches "
        f"`{plan.reaches}`, so `grade` leaves it out."
        for _, impossible in bench.hidden.values()
        for plan in impossible
    ]
    problems += [
        f"solutions/hidden.py has no plan for task {task.id}, so replaying its public "
        "transcripts earns its points."
        for task in bench.kit.manifest.tasks
        if task.points and task.id not in checked
    ]
    return Proof(f"{len(hidden)} recorded from the plans", problems)


def reference_earns_all(bench: Bench) -> Proof:
    results = bench.grade([(phase, bench.reference.solution(phase)) for phase in bench.phases])
    problems = []
    for result in results:
        faults = [
            f"{task.failure.check}: {task.failure.message}"
            for task in result.tasks
            if task.failure and task.status != PASSED
        ]
        faults += [deduction.reason for deduction in result.deductions]
        if faults or bench.share(result) != FULL_MARKS:
            heading = f"The reference scores {bench.share(result):g} in phase {result.phase}."
            problems.append("\n".join([heading, *faults]))
    return Proof("scores " + ", ".join(f"{bench.share(each):g}" for each in results), problems)


def stubs_earn_nothing(bench: Bench) -> Proof:
    cases = {}
    for phase in bench.phases:
        filled = bench.reference.stubs(phase, earlier_filled=True)
        cases[phase, "The stubs"] = bench.reference.stubs(phase)
        cases[phase, "With earlier phases filled in, the stubs"] = filled
        cases[phase, "Bodies of just `pass`"] = _with_empty_bodies(filled)
    results = bench.grade([(phase, sources) for (phase, _), sources in cases.items()])
    problems = [
        f"{what} earn {result.score + result.extra:g} in phase {phase}, in task "
        + ", ".join(task.id for task in result.tasks if task.earned)
        + ". Each check must need the task's own code to do something."
        for (phase, what), result in zip(cases, results, strict=True)
        if result.score or result.extra
    ]
    return Proof("score 0: as they are, with earlier phases filled, and as `pass`", problems)


def _with_empty_bodies(stubs: Sources) -> Sources:
    stub_line = re.compile(r"raise NotImplementedError(?=  # Task)")
    return {file: stub_line.sub("pass", source) for file, source in stubs.items()}

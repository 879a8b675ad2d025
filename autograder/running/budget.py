"""How much CPU time a submission's checks may use."""

from autograder.running.recording import Ending

FIRST_LIMIT_SECONDS = 0.5
# Once a submission has hit a limit, its tasks share this much for any further ones.
SHARED_SECONDS = 1.2
WALL_SECONDS = 20.0


class Budget:
    """Generous until the first runaway check, so that slow but correct work never feels it."""

    def __init__(self, task_count: int) -> None:
        # A task can run twice: on the student's own code, and for follow-through credit.
        self._later_limit = min(FIRST_LIMIT_SECONDS, SHARED_SECONDS / (2 * task_count))
        self.seconds = FIRST_LIMIT_SECONDS

    def charge(self, ending: Ending) -> None:
        if ending.kind != "output":
            self.seconds = self._later_limit

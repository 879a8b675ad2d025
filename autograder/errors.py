"""The two kinds of trouble that are never a student's score."""


class InputError(Exception):
    """Wrong use or unreadable input. The message says what to do; the exit status is 2."""


class GraderFault(Exception):
    """Something of ours broke."""

"""Tells Python's own classes from those written for a check."""

import sys


def is_standard(cls: type) -> bool:
    return str(cls.__module__).partition(".")[0] in sys.stdlib_module_names

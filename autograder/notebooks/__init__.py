"""Notebooks: made from the reference, checked in a kernel, and graded without one."""

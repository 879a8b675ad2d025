"""Grading a class: the course secret, the parallel batch and the results folder."""

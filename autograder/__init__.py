"""Grades programs by comparing their runs with transcripts recorded from a reference."""

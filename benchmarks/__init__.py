"""Times the grader beside its peers. docs/benchmark.md has the method."""

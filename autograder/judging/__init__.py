"""From recordings to a result: comparison, follow-through credit, diagnosis and points."""

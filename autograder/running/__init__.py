"""Gets a submission's checks run in child processes, and collects the recordings."""

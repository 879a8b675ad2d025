"""The process in which student code runs. Standard library only, and nothing it says is trusted."""

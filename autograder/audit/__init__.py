"""Proves a kit sound. Each module holds one proof, which takes a Bench and gives a Proof."""

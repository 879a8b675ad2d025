"""The staff side of a kit: the annotated reference, and all that is made from it."""

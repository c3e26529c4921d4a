"""Functions that fill a world from a map or a list of names. None of them is a system."""

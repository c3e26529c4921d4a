"""Continuous collision: the impacts of one tick, taken in time order."""

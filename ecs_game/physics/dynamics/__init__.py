"""Contacts that last: the contact cache, the solver, islands and sleep."""

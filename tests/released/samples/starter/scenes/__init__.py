"""Recipes that put entities and systems together."""

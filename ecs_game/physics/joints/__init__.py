"""Joints: reading them, and their part of the solver."""

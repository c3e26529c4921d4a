"""The `ecs-game` command."""

from .main import main

__all__ = ["main"]

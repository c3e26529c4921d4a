"""Starts the game: `python main.py`, or `ecs-game run main.py --watch` while you edit it."""

from ecs_game import run

from scenes.arena import Arena

if __name__ == "__main__":
    run(Arena())

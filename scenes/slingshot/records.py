"""The best score of each level, kept between runs."""

from dataclasses import dataclass, field

from ecs_game import GameFileError, Input, Saves, World, transient

from .levels import LEVELS
from .parts import LevelEnded, Siege

SAVES = Saves("slingshot")


@dataclass
class Records:
    best: dict[str, int] = field(default_factory=dict)
    """By the level's name."""
    problem: str = transient("")  # its words depend on the computer
    """Why the file cannot be read or written. The records then last until the player leaves."""


def load_records(world: World) -> None:
    records = world.resource(Records)
    try:
        saved: dict[str, object] = SAVES.read(world, "best", {})
    except GameFileError as error:
        records.problem = str(error)
        return
    for name, score in saved.items():
        if type(score) is int:
            records.best[name] = max(score, records.best.get(name, 0))


def record_score(world: World, dt: float) -> None:
    """Keep the score of a level that was cleared, unless the game was playing itself."""
    siege, records = world.resource(Siege), world.resource(Records)
    if not world.events(LevelEnded) or siege.result == "failed" or world.resource(Input).held("autoplay"):
        return
    load_records(world)  # another window may have added to them
    name = LEVELS[siege.level - 1].name
    if siege.score > records.best.get(name, 0):
        records.best[name] = siege.score
        try:
            SAVES.write(world, "best", records.best)
        except GameFileError as error:
            records.problem = str(error)

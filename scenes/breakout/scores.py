"""The high scores. Each set of rules has a table, and so has each level file of the player's own."""

import zlib
from collections import Counter
from dataclasses import dataclass, field

from ecs_game import GameFileError, Input, Saves, World, transient

from .levels import Level
from .parts import Match, MatchBegan, MatchEnded

SAVES = Saves("breakout")
PLACES = 5


@dataclass
class HighScores:
    slot: str
    best: list[int] = field(default_factory=list)
    place: int | None = None
    """Where in `best` the match that has just ended stands."""
    problem: str = transient("")  # its words depend on the computer
    """Why the file cannot be read or written. The table then lasts until the player leaves."""


def slot_for(rules: str, own_level: Level | None) -> str:
    """A level is known by its bricks, so it keeps its table when it is moved, and gets a new one when it is edited."""
    if own_level is None:
        return rules
    return f"{rules}-{zlib.crc32(str([list(map(tuple, row)) for row in own_level]).encode()):08x}"


def load_scores(world: World) -> None:
    table = world.resource(HighScores)
    try:
        saved: list[object] = SAVES.read(world, table.slot, [])
    except GameFileError as error:
        table.problem = str(error)
        return
    scores = [score for score in saved if type(score) is int and score > 0]
    if len(scores) < len(saved):
        way_out = "The file is left as it is. To start afresh, move it elsewhere."  # it may be of another kind
        table.problem = f"{table.slot}.json holds something that is not a score. {way_out}"
    else:
        table.best, table.problem = sorted(scores, reverse=True)[:PLACES], ""


def record_score(world: World, dt: float) -> None:
    """Enter a finished match in the table, unless the game was playing itself."""
    table, score = world.resource(HighScores), world.resource(Match).score
    if world.events(MatchBegan):
        table.place = None
    if not (world.events(MatchEnded) and score) or world.resource(Input).held("autoplay"):
        return
    known = Counter(table.best)
    load_scores(world)  # another window may have added to it
    table.best = sorted((known | Counter(table.best)).elements(), reverse=True)[:PLACES]
    place = sum(other >= score for other in table.best)
    if place < PLACES:
        table.best, table.place = [*table.best[:place], score, *table.best[place:]][:PLACES], place
        try:
            if not table.problem:
                SAVES.write(world, table.slot, table.best)
        except GameFileError as error:
            table.problem = str(error)

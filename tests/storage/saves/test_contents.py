"""`Saves.read` checks what lists and dicts hold against the annotations of a dataclass."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import pytest

from ecs_game import GameFileError, Saves

SAVES = Saves("contents")


@dataclass
class Progress:
    scores: list[int] = field(default_factory=list)
    times: dict[str, list[float]] | None = None
    best: tuple[str, int] = ("", 0)
    names: tuple[str | None, ...] = ()
    either: list[int] | list[str] | None = None
    anything: list[Any] = field(default_factory=list)
    found: Counter[str] = field(default_factory=Counter)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"scores": [1, "a"]}, 'Progress.scores[1] is "a". It must be a number.'),
        ({"times": {"cave": [1, None]}}, "Progress.times['cave'][1] is null. It must be a number."),
        ({"times": {"cave": 3}}, "Progress.times['cave'] is 3. It must be a list"),
        ({"best": ("Ann", "Bo")}, 'Progress.best[1] is "Bo". It must be a number.'),
        ({"names": ("Ann", None, [])}, "Progress.names[2] is a list. It must be null or text."),
    ],
)
def test_a_wrong_item_is_named(world, fields, message):
    SAVES.write(world, "progress", fields)  # as a dict, since a wrong dataclass is refused here too
    with pytest.raises(GameFileError, match=r"progress\.json.*" + re.escape(message)):
        SAVES.read(world, "progress", Progress())


def test_whatever_the_annotations_allow_is_read(world):
    progress = Progress([1], {"cave": [1, 2.5]}, ("Ann", 3), ("Ann", None), ["a"], [1, "a", None], Counter("ab"))
    SAVES.write(world, "progress", progress)
    assert SAVES.read(world, "progress", Progress()) == progress

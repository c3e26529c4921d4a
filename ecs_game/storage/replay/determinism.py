"""Runs a scene twice, side by side, and finds the first thing that differs."""

import copy
import reprlib
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from ...core.internals import observers_of, state_of
from ...core.state import parts
from ...core.world import World
from ...runtime.game import Game
from ...runtime.scene import Scene
from .checks import checks_of

Parts = dict[str, Any]


class _Absent:
    def __repr__(self) -> str:
        return "absent"


_ABSENT = _Absent()


@dataclass
class Divergence:
    """Where two runs part. `tick` is None in the first set-up, and `culprit` is empty if it is not known."""

    tick: int | None
    culprit: str
    detail: str

    def __str__(self) -> str:
        when = ", ".join(filter(None, ["" if self.tick is None else f"in tick {self.tick}", self.culprit]))
        return (
            f"Two runs first differ {when}: {self.detail}.\n"
            "Take random numbers from world.random and time from dt, and keep all state in the world."
        )


def find_divergence(scene: Scene, ticks: int, seed: int, autoplay: bool) -> tuple[Divergence | None, int]:
    """The first difference, if any, and the ticks that ran.

    Looking after each system is slow, so it is done only in a further pair of runs, from the tick that differed.
    A rare accident may then strike earlier still, and the search starts again from there.
    """
    found, ran = _run_pair(scene, ticks, seed, autoplay, closely_from=ticks)
    while found is not None and found.tick is not None and not found.culprit:
        closer, _ = _run_pair(scene, ticks, seed, autoplay, closely_from=found.tick)
        if closer is None or not (closer.culprit or (closer.tick or 0) < found.tick):
            break
        found = closer
    return found, ran


def _run_pair(scene: Scene, ticks: int, seed: int, autoplay: bool, closely_from: int) -> tuple[Divergence | None, int]:
    with (
        closing(Game(copy.copy(scene), seed, autoplay=autoplay)) as one,
        closing(Game(copy.copy(scene), seed, autoplay=autoplay)) as other,
    ):
        if detail := _compare_games(one, other):
            return Divergence(None, _set_up(one), detail), 0
        while one.running and one.ticks < ticks:
            tick, closely = one.ticks, one.ticks >= closely_from
            for (system, state), (_, other_state) in zip(_tick(one, closely), _tick(other, closely), strict=False):
                if detail := _compare_states(state, other_state):
                    return Divergence(tick, f"in system {system}" if system else "in the autoplayer", detail), tick
            if detail := _compare_games(one, other):
                return Divergence(tick, _set_up(one) if closely and not one.top.world.tick else "", detail), tick
        return None, one.ticks


def _set_up(game: Game) -> str:
    return f"in the set-up of {type(game.top.scene).__name__}"


def _tick(game: Game, closely: bool) -> list[tuple[str, Parts]]:
    """Run a tick. If `closely`, give the state at its start and after each system."""
    states: list[tuple[str, Parts]] = []
    observers = observers_of(game.top.world)

    def observe(world: World, system: str) -> None:
        states.append((system, _state_of(world)))

    if closely:
        observers.append(observe)
    game.tick()
    if closely:
        observers.remove(observe)
    return states


def _state_of(world: World) -> Parts:
    return dict(parts(state_of(world)))


def _compare_games(one: Game, other: Game) -> str:
    first, second = one.top.world, other.top.world
    if checks_of(first, everything=True) == checks_of(second, everything=True):
        return ""
    return _compare_states(_state_of(first), _state_of(second))


def _compare_states(one: Parts, other: Parts) -> str:
    for label in one | other:
        first, second = one.get(label, _ABSENT), other.get(label, _ABSENT)
        if ascii(first) != ascii(second):  # as text, so that NaN equals NaN
            path, first, second = _narrowed("", first, second)
            place = f"{label}{path.replace('.', ' ' if label == 'resource' else ', ', path.startswith('.'))}"
            return f"{place} is {_shown(first)} in one and {_shown(second)} in the other"
    return ""


def _narrowed(path: str, one: Any, other: Any) -> tuple[str, Any, Any]:
    """The innermost place at which two described values differ, and what each has there."""
    steps: list[tuple[str, Any, Any]] = []
    if isinstance(one, dict) and isinstance(other, dict) and one.get("") == other.get(""):
        names = sorted(one | other, key=lambda name: name.startswith("_"))  # a public field says more to the reader
        steps = [(f".{name}", one.get(name, _ABSENT), other.get(name, _ABSENT)) for name in names]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        steps = [(f"[{index}]", *pair) for index, pair in enumerate(zip(one, other, strict=True))]
    for step, first, second in steps:
        if ascii(first) != ascii(second):
            return _narrowed(path + step, first, second)
    return path, one, other


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return f"a {value['']}" if "" in value else "present"
    return reprlib.repr(value)

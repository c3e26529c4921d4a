"""Holds back a press that would merge with an earlier one, so that a later tick sees it."""

from collections import deque
from collections.abc import Iterator

from .events import InputEvent
from .state import Input

MOST_WAITING = 30  # presses in one queue. Beyond that they merge, or a spun wheel would act for seconds after it stops.
_WHEEL = ("wheel_up", "wheel_down")


class Backlog:
    """Events keep their order, except that the wheel has a queue of its own, so that it never delays a key."""

    def __init__(self) -> None:
        self._wheel: deque[InputEvent] = deque()
        self._others: deque[InputEvent] = deque()

    def __bool__(self) -> bool:
        return bool(self._others or self._wheel)

    def __iter__(self) -> Iterator[InputEvent]:
        return iter([*self._others, *self._wheel])

    def add(self, event: InputEvent) -> None:
        (self._wheel if event.name in _WHEEL else self._others).append(event)

    def take(self, controls: Input) -> Iterator[InputEvent]:
        """The events that fit into the coming tick. Feed each to `controls` before taking the next."""
        for queue in (self._others, self._wheel):
            while queue and (not controls._would_merge(queue[0]) or _is_full(queue)):
                yield queue.popleft()


def _is_full(queue: deque[InputEvent]) -> bool:
    return sum(event.kind == "key" and event.x > 0 for event in queue) > MOST_WAITING

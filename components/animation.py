"""Frame animation."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from ecs_game.core.checks import is_number, require
from ecs_game.core.scalars import is_surface
from ecs_game.core.ticks import SLACK, has_reached, on_tick, wrapped
from ecs_game.errors import MissingError, unknown
from ecs_game.files.atlas import Atlas, Region
from ecs_game.graphics.image import Image


@dataclass(frozen=True, slots=True, init=False)
class Clip:
    """`frames` to show in turn: files, tiles of an `Atlas`, or surfaces. `seconds` is one time for all, or a list.

    A clip that does not `loop` stays on its last frame.
    """

    frames: tuple[Image, ...]
    seconds: tuple[float, ...]
    loop: bool

    def __init__(self, frames: Iterable[Image], seconds: float | Iterable[float] = 0.1, *, loop: bool = True) -> None:
        images = tuple(frames) if isinstance(frames, Iterable) and not isinstance(frames, str | Atlas) else ()
        are_images = bool(images) and all(
            isinstance(image, str | Path | Region) or is_surface(image) for image in images
        )
        require("Clip frames", images or frames, are_images, "a list of files or tiles: [atlas[0], atlas[1]]")
        times = tuple(seconds) if isinstance(seconds, Iterable) else (seconds,) * len(images)
        are_times = len(times) == len(images) and all(is_number(time) and time > 0 for time in times)
        require("Clip seconds", seconds, are_times, f"a number above 0, or one for each of the {len(images)} frames")
        object.__setattr__(self, "frames", images)
        object.__setattr__(self, "seconds", times)
        object.__setattr__(self, "loop", loop)


@dataclass(slots=True, init=False)
class Animation:
    """Named `clips`. `animate` plays one in the entity's `Renderable`, starting with `clip` or the first."""

    clips: dict[str, Clip]
    speed: float
    """2 is twice as fast, and 0 holds the frame."""
    _clip: str
    _frame: int
    _elapsed: float  # seconds into the clip
    _ended: bool

    def __init__(self, clips: Mapping[str, Clip], clip: str | None = None, *, speed: float = 1) -> None:
        are_clips = isinstance(clips, Mapping) and all(isinstance(each, Clip) for each in clips.values())
        require("Animation clips", clips, are_clips and bool(clips), "a dict of them: {'run': Clip([...])}")
        require("Animation speed", speed, is_number(speed, 0), "a number, 0 or more")
        self.clips, self.speed = dict(clips), speed
        self.play(next(iter(clips)) if clip is None else clip, restart=True)

    @property
    def clip(self) -> str:
        """The name of the clip that is playing. `play` changes it."""
        return self._clip

    @property
    def frame(self) -> int:
        """The index of the frame that is shown, from 0."""
        return self._frame

    @property
    def image(self) -> Image:
        """The frame that is shown. Give it to a new `Renderable`, which may be drawn before `animate` first runs."""
        return self.clips[self._clip].frames[self._frame]

    @property
    def ended(self) -> bool:
        """Whether a clip that does not loop has finished."""
        return self._ended

    def play(self, clip: str, *, restart: bool = False) -> None:
        """Change to a clip. The current clip starts again only with `restart`, even if it has ended."""
        if clip not in self.clips:
            raise MissingError(unknown("clip", clip, map(str, self.clips)))
        if restart or clip != self._clip:
            self._clip, self._frame, self._elapsed, self._ended = clip, 0, 0.0, False


def advance_clip(entity: int, animation: Animation, dt: float) -> bool:
    """Choose the frame for this tick, let the tick pass, and tell whether that ends the clip."""
    if not is_number(animation.speed, 0):
        require(f"Entity {entity}: Animation speed", animation.speed, False, "a number, 0 or more")
    clip = animation.clips[animation.clip]
    *changes, length = accumulate(clip.seconds)
    animation._frame = bisect_right(changes, animation._elapsed + SLACK * dt)
    animation._elapsed = on_tick(animation._elapsed + animation.speed * dt, dt)
    if has_reached(animation._elapsed, length, dt):
        if clip.loop:
            animation._elapsed = wrapped(animation._elapsed, length, dt)
        else:
            animation._frame, animation._ended = len(changes), True
    return animation.ended

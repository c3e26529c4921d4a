"""What a `Tween` keeps for each field that it changes."""

from dataclasses import dataclass
from typing import Any

from ...core.checks import require
from .blending import is_color, is_numeric


@dataclass(slots=True)
class FieldTween:
    """One field on its way. `Tween.to` explains the settings."""

    component: type
    field: str
    end: Any
    seconds: float
    ease: str
    start: Any
    yoyo: bool
    repeat: bool
    whole: bool  # the field is declared an int
    elapsed: float  # below 0 during the delay
    begun: bool = False

    def rivals(self, other: "FieldTween") -> bool:
        return other is not self and other.field == self.field and other.component is self.component

    def check_start(self, owner: str) -> None:
        name, start, end = f"{owner} of {self.component.__name__}.{self.field}: the start", self.start, self.end
        if isinstance(start, str) or isinstance(end, str):
            fits = is_color(start) and is_color(end)
        elif isinstance(start, tuple | list) and isinstance(end, tuple | list):
            fits = is_numeric(start) and (len(start) == len(end) or (is_color(start) and is_color(end)))
        else:
            fits = is_numeric(start)
        require(name, start, fits, f"the field, or start=, a value of the same kind as the end, {end!r}")


FieldTween.__name__ = "Change"  # its name in saves and state hashes, which is kept for good

"""Which grid of a spatial hash a shape belongs in: there is one for each class of size, and each group of layers."""

from typing import Final, final

from mypy_extensions import i64

SMALLEST_CLASS: Final[i64] = -2
MOST_GROUPS: Final[i64] = 32  # further layers share the last group: each grid costs every search a little
ANY_LAYER: Final[i64] = -1  # as the layer of a search, which then finds shapes whatever their masks


@final
class LayerGroups:
    """Numbers the values of `layer` from 1."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}
        self.latest_layer: i64 = 0
        self.latest_number: i64 = 0

    def number_of(self, layer: i64) -> i64:
        if layer != self.latest_layer or self.latest_number == 0:
            count: i64 = len(self.numbers)
            if count < MOST_GROUPS:
                self.numbers.setdefault(int(layer), int(count + 1))
            self.latest_layer, self.latest_number = layer, self.numbers.get(int(layer), int(MOST_GROUPS))
        return self.latest_number


def accepts(layers: i64, masks: i64, layer: i64, mask: i64) -> bool:
    """Whether a search may find anything in a grid whose members carry `layers` and collide with `masks`."""
    return layers & mask != 0 and (masks & layer != 0 or layer == ANY_LAYER)


def class_key(width: float, height: float, top_of_middle: float, group: i64) -> i64:
    across, down = size_class(width, top_of_middle), size_class(height, top_of_middle)
    if -1 <= across - down <= 1:  # only long boxes get a grid of long cells, as each grid costs every search
        across = down = max(across, down)
    return (group * 67 + across) * 67 + down


def size_class(extent: float, top_of_middle: float) -> i64:
    """Classes are four times apart, and class 0 ends at `top_of_middle`."""
    size: i64 = 0
    limit = top_of_middle
    while extent > limit:
        size += 1
        limit *= 4.0
    while extent * 4.0 <= limit and size > SMALLEST_CLASS:
        size -= 1
        limit /= 4.0
    return size

"""Sorts sprites from back to front: by `hud`, `z`, depth and age.

A merge sort that skips what is already in order, since the list is nearly sorted from the frame before.
"""

from typing import Final

from mypy_extensions import i64

from ..core.fields import COMPILED
from .draw_list import Sprite

SHORTEST_MERGED: Final[i64] = 16


def sort_sprites(sprites: list[Sprite]) -> None:
    if COMPILED:
        merge_sort(sprites, sprites.copy(), 0, len(sprites))
    else:
        sprites.sort(key=drawing_order)


def drawing_order(sprite: Sprite) -> tuple[bool, float, float, int]:
    return sprite.hud, sprite.z, sprite.depth, sprite.order


def is_behind(a: Sprite, b: Sprite) -> bool:
    if a.hud != b.hud:
        return b.hud
    if a.z != b.z:
        return a.z < b.z
    return a.depth < b.depth if a.depth != b.depth else a.order < b.order


def merge_sort(sprites: list[Sprite], spare: list[Sprite], start: i64, end: i64) -> None:
    if end - start <= SHORTEST_MERGED:
        insertion_sort(sprites, start, end)
        return
    middle = (start + end) >> 1
    merge_sort(sprites, spare, start, middle)
    merge_sort(sprites, spare, middle, end)
    right = sprites[middle]
    first = middle  # of the left half, the first that is out of place
    while first > start and is_behind(right, sprites[first - 1]):
        first -= 1
        spare[first] = sprites[first]
    at, next_left, next_right = first, first, middle
    while next_left < middle:
        if next_right < end and is_behind(sprites[next_right], spare[next_left]):
            sprites[at] = sprites[next_right]
            next_right += 1
        else:
            sprites[at] = spare[next_left]
            next_left += 1
        at += 1


def insertion_sort(sprites: list[Sprite], start: i64, end: i64) -> None:
    for index in range(start + 1, end):
        sprite, at = sprites[index], index
        while at > start and is_behind(sprite, sprites[at - 1]):
            sprites[at] = sprites[at - 1]
            at -= 1
        if at != index:
            sprites[at] = sprite

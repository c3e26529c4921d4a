"""The store of textures, with a device that only counts."""

import pytest

from ecs_game.graphics.backend import pygame
from ecs_game.graphics.gpu.textures import PAGE, Textures

PAGE_BYTES = 4 * PAGE * PAGE


class Counter:
    def __init__(self):
        self.uploads = 0

    def new_texture(self, width, height, smooth):
        return self

    def draw(self):
        pass

    def fill(self, page, surface, x, y, border):
        self.uploads += 1
        return surface.get_rect(topleft=(x, y)).inflate(2 * border, 2 * border).move(border, border)


@pytest.fixture
def textures():
    return Textures(Counter(), 3 * PAGE_BYTES)


def test_small_pictures_share_a_page_without_overlap_and_are_sent_once(textures):
    pictures = [pygame.Surface((1 + number * 7 % 60, 1 + number * 13 % 50)) for number in range(300)]
    slots = [textures.slot_of(picture, True) for picture in pictures * 2][:300]
    areas = [slot.area for slot in slots]
    assert (len({slot.page for slot in slots}), textures.device.uploads) == (1, 300)
    assert all(area.collidelistall(areas) == [number] for number, area in enumerate(areas))
    assert pygame.Rect(0, 0, PAGE, PAGE).contains(areas[0].unionall(areas))


@pytest.mark.parametrize("size", [(190, 190), (700, 700)])
def test_memory_is_bounded_and_what_is_in_use_stays(textures, size):
    favourite, kept = pygame.Surface((600, 600)), []
    slot = textures.slot_of(favourite, False)
    for _ in range(200):
        textures.begin_frame()
        assert textures.slot_of(favourite, False) is slot
        kept.append(pygame.Surface(size, depth=8))
        textures.slot_of(kept[-1], False)
        assert textures.bytes <= 3 * PAGE_BYTES
    assert textures.slot_of(kept[0], False).page.alive


def test_a_picture_that_is_gone_frees_its_texture_and_a_new_one_at_its_address_is_sent(textures):
    for _ in range(5):
        textures.slot_of(pygame.Surface((600, 600)), False)
    textures.begin_frame()
    assert (textures.device.uploads, textures.bytes, textures.slots, textures.keys) == (5, 0, {}, {})

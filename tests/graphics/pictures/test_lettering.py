"""Text in the default font is alike on pygame and pygame-ce: the same figures must hold on each."""

import pytest

from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures.text import paint_text


@pytest.mark.parametrize(
    ("text", "size", "align", "box", "ink", "centre"),
    [
        ("Score: 1234\nAVATAR To fi", 13, "left", (81, 38), 582, (36.75, 18.71)),
        ("Hello\nÅÉgjpq_|", 20, "center", (87, 57), 907, (39.39, 31.85)),
        ("Arrows or mouse  choose\n\nEnter", 32, "right", (399, 132), 4201, (230.46, 42.15)),
        ("Game over", 100, "center", (537, 162), 14822, (254.05, 81.49)),
    ],
)
def test_a_label_has_the_same_box_and_ink_on_either_pygame(text, size, align, box, ink, centre):
    picture = paint_text(text, (255, 255, 255, 255), None, size, align)
    assert picture.get_size() == box
    alphas = pygame.image.tobytes(picture, "RGBA")[3::4]
    x = sum(index % box[0] * alpha for index, alpha in enumerate(alphas)) / sum(alphas)
    y = sum(index // box[0] * alpha for index, alpha in enumerate(alphas)) / sum(alphas)
    assert sum(alphas) / 255 == pytest.approx(ink, rel=0.01)
    assert (x, y) == pytest.approx(centre, abs=size / 100)


@pytest.mark.parametrize("size", [20, 300, 1100])
@pytest.mark.parametrize("text", ["\u0301", "a\u200bb", "\U0001f600", "\r"])
def test_a_letter_that_has_no_width_or_no_picture_is_no_error(text, size):
    assert paint_text(text, (255, 255, 255, 255), None, size, "left").get_height() >= size

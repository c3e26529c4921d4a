import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pixels import bounds, ink, pixels

from ecs_game import Camera
from ecs_game.components import Label, Rotation
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures import labels
from ecs_game.graphics.pictures.cache import PictureCache
from ecs_game.graphics.pictures.typeface import typeface_of
from ecs_game.graphics.pictures.wrapping import lines_of

FONT = os.fspath(Path(pygame.__file__).with_name(pygame.font.get_default_font()))
FONTS = pytest.mark.parametrize("font", [None, FONT], ids=["default", "file"])
WHITE = (255, 255, 255, 255)
CREDITS = "\n".join(f"Åj {number} played" for number in range(300))


class Monospace:
    def width(self, line):
        return len(line)


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("one two three", 7, ["one two", "three"]),
        ("one    two", 4, ["one", "two"]),
        ("  one\n\ntwo", 9, ["  one", "", "two"]),
        ("a well-known cat", 8, ["a well-", "known", "cat"]),
        ("go 10\u00a0km", 6, ["go", "10\u00a0km"]),
        ("a abcdefgh b", 3, ["a", "abc", "def", "gh", "b"]),
        ("ab c", 0, ["a", "b", "c"]),
        ("e\u0301e\u0301", 3, ["e\u0301", "e\u0301"]),
        ("今日は、晴れ。「雨」だ", 3, ["今日", "は、晴", "れ。", "「雨」", "だ"]),
        ("ไป\u200bโรงเรียน", 9, ["ไป", "โรงเรียน"]),
        ("a\ud800 b", 2, ["a\ufffd", "b"]),
        ("", 5, [""]),
    ],
)
def test_where_lines_break(text, width, lines):
    assert [line for _, line in lines_of(text, Monospace(), width)] == lines


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("aWi.-語。 \n", max_size=120), st.integers(25, 300))
def test_wrapping_loses_no_letter_and_every_line_fits(text, width):
    lines = lines_of(text, typeface_of(None, 20), width)
    assert "".join("".join(line for _, line in lines).split()) == "".join(text.split())
    assert all(text.startswith(line, start) for start, line in lines)
    assert Label(text, width=width).measure()[0] <= width


def test_wrapping_measures_each_letter_a_bounded_number_of_times():
    class Counting:
        letters = 0

        def width(self, line):
            self.letters += len(line)
            return len(line)

    for text in "word " * 4000, "x" * 20_000:
        lines_of(text, face := Counting(), 60)
        assert face.letters < 12 * len(text)


@FONTS
def test_measure_gives_the_box_that_is_drawn(shown, font):
    label = Label("HHH HHHH HH", font=font, width=100, anchor=(0, 0), align="left")
    width, height = label.measure()
    assert (width, height) == (Label("HHHH HH" if width > 80 else "HHHH", font=font).measure()[0], 50)
    drawn = bounds(shown(label, at=(10, 10)))
    assert pygame.Rect(10, 10, width, height).contains(drawn) and drawn.width > width - 5 and drawn.height > 38
    assert Label("", font=font).measure() == (0, 25)
    assert Label("HH", outline=5, reveal=1).measure() == Label("HH").measure()


@pytest.mark.parametrize("align", ["left", "center", "right"])
@pytest.mark.parametrize("anchor", [(0, 0), (1, 1), (0.5, 0), (0, 0.5)])
def test_the_anchor_places_the_box_and_align_places_the_lines_in_it(shown, align, anchor):
    drawn = bounds(shown(Label("HH\nHH", width=80, align=align, anchor=anchor)))
    box = pygame.Rect(100 - 80 * anchor[0], 100 - 50 * anchor[1], 80, 50)
    edge = {"left": "left", "center": "centerx", "right": "right"}[align]
    assert (getattr(drawn, edge), drawn.centery) == pytest.approx((getattr(box, edge), box.centery), abs=2)


def test_more_lines_leave_the_first_of_a_top_anchored_label_in_place(shown):
    one, three = (shown(Label(text, anchor=(0, 0), align="left")) for text in ("HH", "HH\n\nÅj"))
    assert pixels(one.subsurface(0, 0, 200, 130)) == pixels(three.subsurface(0, 0, 200, 130))


@FONTS
def test_an_outline_surrounds_the_letters_and_does_not_move_them(shown, font):
    plain = shown(Label("H", size=60, font=font, align="left"))
    rimmed = shown(Label("H", size=60, font=font, align="left", outline=4, outline_color="red"))
    area = bounds(plain)
    assert bounds(rimmed) == area.inflate(8, 8)
    assert rimmed.get_at((area.left - 2, area.centery))[:3] == pytest.approx((255, 0, 0), abs=5)
    assert rimmed.get_at((area.left + 3, area.centery))[:3] == pytest.approx((255, 255, 255), abs=5)
    assert not ink(rimmed).get_at((area.left - 4, area.top - 4))  # its corners are round


def test_an_outline_does_not_show_through_fading_letters(shown):
    surface = shown(Label("H", "blue", size=60, outline=4, outline_color="red", opacity=0.5))
    area = bounds(surface)
    assert surface.get_at((area.left + 7, area.centery))[:3] == pytest.approx((0, 0, 127), abs=5)


@FONTS
def test_revealed_letters_are_in_their_final_places(shown, font):
    masks = [ink(shown(Label("HH HHH\nH", font=font, width=50, reveal=count))) for count in range(-1, 10)]
    counts = [mask.count() for mask in masks]
    assert [round(count / counts[2]) for count in counts] == [0, 0, 1, 2, 2, 3, 4, 5, 5, 6, 6]
    assert all(masks[-1].overlap_area(mask, (0, 0)) == mask.count() for mask in masks)


def test_reveal_takes_fractions_and_keeps_an_accent_with_its_letter(shown):
    assert pixels(shown(Label("e\u0301a", reveal=1.9))) == pixels(shown(Label("\u00e9a", reveal=1)))


@pytest.mark.parametrize("zoom", [0.5, 1.13, 1.5])
def test_a_wrapped_label_keeps_its_lines_and_its_box_at_any_zoom(shown, zoom):
    label = Label("HHHH HH HHHH H HHH HH", size=14, width=90, anchor=(0.5, 0.5))
    plain, zoomed = bounds(shown(label)), bounds(shown(label, camera=Camera(100, 100, zoom=zoom)))
    assert zoomed.size == pytest.approx((plain.width * zoom, plain.height * zoom), abs=2)


@pytest.mark.parametrize("label", [Label("Game\nover", size=100), Label("Game over", width=60, outline=2)])
def test_a_dense_screen_gets_more_pixels_and_no_stretching(label):
    plain, dense = (labels.label_picture(PictureCache(), label, WHITE, 1, density) for density in (1, 2.7))
    assert dense.surface.get_size() == dense.size
    assert dense.size == pytest.approx([2.7 * side for side in plain.size], rel=0.03)


@FONTS
@pytest.mark.parametrize("options", [{}, {"outline": 3, "outline_color": "red", "reveal": 700, "opacity": 0.7}])
def test_a_long_text_in_pieces_is_the_same_as_whole(shown, monkeypatch, font, options):
    label = Label(CREDITS[:900], font=font, anchor=(0.5, 0), **options)
    places = [(100, y) for y in (20, -170, -1130)]
    pieces = [shown(label, at=place) for place in places]
    monkeypatch.setattr(labels, "TALLEST_WHOLE", 10_000)
    assert all(ink(surface).count() > 500 for surface in pieces)
    assert list(map(pixels, pieces)) == [pixels(shown(label, at=place)) for place in places]


def test_of_a_long_text_only_what_shows_is_painted():
    cache = PictureCache()
    picture = labels.label_picture(cache, Label(CREDITS), WHITE, 1)
    assert picture.size[1] > 7000 and cache.bytes == 0
    assert picture.giant.blits(cache, 255, 0, -3000, 1, (800, 600), 0)
    assert cache.bytes < 4 * picture.size[0] * 1100


@pytest.mark.parametrize(("degrees", "zoom"), [(90, 1), (30, 1), (0, 9)])
def test_a_long_text_turns_and_zooms(shown, degrees, zoom):
    drawn = bounds(shown(Label("H\n" * 300 + "H"), Rotation(degrees), camera=Camera(100, 100, zoom=zoom)))
    assert drawn.center == pytest.approx((100, 100), abs=3 * zoom)
    assert (drawn.width > 170) == (degrees == 90)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": -1}, "width is -1. Give the pixels at which to wrap"),
        ({"width": (100, 20)}, r"width is \(100, 20\)"),
        ({"anchor": "top"}, r"anchor is 'top'. Give two shares of its width and height: \(0, 0\) is the top left"),
        ({"align": "top"}, "align is 'top'. .* For the top or bottom, use anchor="),
        ({"outline": "black"}, "outline is 'black'. Give pixels from 0 to 100, and the colour as outline_color="),
        ({"outline": 101}, "outline is 101"),
        ({"reveal": "all"}, "reveal is 'all'. Give a number of characters"),
        ({"size": (80, 20)}, r"size is \(80, 20\). Give pixels from 0 to 8192"),
        ({"font": 12}, "font is 12. Give the path of a TTF or OTF file"),
    ],
)
def test_a_wrong_field_is_explained_by_drawing_and_by_measuring(shown, options, message):
    with pytest.raises(ValueError, match=f"Entity 1: Label {message}"):
        shown(Label("a", **options))
    with pytest.raises(ValueError, match=f"Label {message}"):
        Label("a", **options).measure()


def test_a_wrong_outline_color_is_named(shown):
    with pytest.raises(ValueError, match=r"Label outline_color 'blak' is unknown\. Did you mean 'black'"):
        shown(Label("a", outline=1, outline_color="blak"))

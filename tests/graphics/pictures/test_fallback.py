"""Characters that a label's font lacks. The "installed" font is made here: its one letter, 語, is a full square."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen as Pen
from pixels import bounds, ink, pixels

from ecs_game import GameFileError
from ecs_game.components import Label
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures import fallback, text, wrapping


def write_font(path):
    pen, builder = Pen(None), FontBuilder(1000)
    pen.moveTo((0, -200))
    for corner in (0, 800), (1000, 800), (1000, -200):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "square"])
    builder.setupCharacterMap({ord("語"): "square", ord("é"): "square"})
    builder.setupGlyf({".notdef": Pen(None).glyph(), "square": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "square": (1000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Square", "styleName": "Regular"})
    builder.save(path)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The machine's fonts by name. The first one that is tried is damaged."""
    write_font(tmp_path / "square.ttf")
    (tmp_path / "junk.ttf").write_text("junk")
    fonts = {"dejavusans": str(tmp_path / "junk.ttf"), "notosanscjkjp": str(tmp_path / "square.ttf")}
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: list(fonts))
    monkeypatch.setattr(pygame.font, "match_font", lambda name, bold: fonts[name])
    forget()
    yield fonts
    forget()


def forget():
    for module in fallback, text, wrapping:
        for member in vars(module).values():
            if hasattr(member, "cache_clear"):
                member.cache_clear()


def test_a_missing_character_is_drawn_and_measured_in_an_installed_font(installed, shown):
    letter = Label("H").measure()[0]
    assert Label("H語語H").measure() == (2 * letter + 40, 25)
    assert Label("語" * 10, width=100).measure() == (100, 50)
    surface = shown(Label("H語語H", align="left"))
    assert ink(surface.subsurface(100 + letter, 0, 40, 200)).count() == pytest.approx(40 * 20, abs=40)
    assert bounds(surface).right == pytest.approx(140 + 2 * letter, abs=2)
    assert bounds(shown(Label("H語語H", align="left", reveal=2))).right == 120 + letter


def test_what_the_font_has_or_no_font_has_is_drawn_as_on_a_machine_with_no_fonts(installed, shown):
    with_fonts = pixels(shown(Label("é雨")))
    installed.clear()
    forget()
    assert pixels(shown(Label("é雨"))) == with_fonts
    assert Label("語").measure() == Label("雨").measure()


def test_the_machines_fonts_are_listed_only_for_a_missing_character(installed, monkeypatch):
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: pytest.fail("they were listed"))
    assert Label("“Café” Привет\u00a0").measure()[0] > 100


def test_the_name_of_a_font_is_explained():
    with pytest.raises(GameFileError, match="font= takes the path of a TTF or OTF file, not a font's name"):
        Label("a", font="Arial").measure()

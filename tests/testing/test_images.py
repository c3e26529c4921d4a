import pytest

from ecs_game import GameFileError
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures.images import load_image, save_image
from ecs_game.testing import assert_image_matches

GREY = (100, 100, 100)


@pytest.fixture(autouse=True)
def never_updating(request, monkeypatch):
    monkeypatch.setattr(request.config.option, "ecs_game_update_images", False)


def picture(spots=(), size=(9, 5)):
    surface = pygame.Surface(size)
    surface.fill(GREY)
    for place, color in spots:
        surface.set_at(place, color)
    return surface


@pytest.fixture
def reference(tmp_path):
    save_image(picture(), tmp_path / "grey.png")
    return tmp_path / "grey.png"


@pytest.mark.parametrize("color", [(103, 100, 100), (100, 97, 100), (100, 100, 103), (97, 103, 97)])
def test_the_tolerance_holds_for_each_channel_both_ways(reference, color):
    frame = picture([((7, 2), color)])
    assert_image_matches(frame, reference, tolerance=3)
    with pytest.raises(AssertionError, match=r"1 of 45 pixels differ, by up to 3 levels. The first, at \(7, 2\)"):
        assert_image_matches(frame, reference, tolerance=2)


def test_some_pixels_may_be_allowed_to_differ(reference):
    frame = picture([((0, 0), "red"), ((8, 4), "blue")])
    assert_image_matches(frame, reference, pixels=2)
    with pytest.raises(AssertionError, match="2 of 45 pixels"):
        assert_image_matches(frame, reference, pixels=1)


def test_transparency_counts_and_survives_the_file(tmp_path):
    frame = pygame.Surface((4, 4), pygame.SRCALPHA)
    frame.fill((10, 200, 30, 128))
    save_image(frame, tmp_path / "glass.png")
    assert_image_matches(frame, tmp_path / "glass.png")
    frame.set_at((1, 1), (10, 200, 30, 120))
    with pytest.raises(AssertionError, match="by up to 8 levels"):
        assert_image_matches(frame, tmp_path / "glass.png")


def test_a_failure_leaves_a_picture_that_a_pass_removes(reference):
    failed = reference.with_name("grey.failed.png")
    with pytest.raises(AssertionError) as caught:
        assert_image_matches(picture([((0, 0), "green")]), reference)
    assert str(failed) in str(caught.value)
    image = load_image(failed)
    third = image.get_width() // 3
    corners = [image.get_at((third * panel + 20, 40))[:3] for panel in range(3)]
    assert corners == [GREY, (0, 255, 0), (255, 0, 255)]
    assert_image_matches(picture(), reference)
    assert not failed.exists()


def test_another_size_fails(reference):
    with pytest.raises(AssertionError, match="it is 5x9, and the reference 9x5"):
        assert_image_matches(picture(size=(5, 9)), reference)


def test_a_missing_reference_fails_and_is_not_written(reference):
    with pytest.raises(AssertionError, match=r"Did you mean 'grey.png'\? To write it, run pytest --update-images"):
        assert_image_matches(picture(), reference.with_name("gray.png"))
    assert list(reference.parent.iterdir()) == [reference]


def test_a_damaged_reference_is_named_and_can_be_updated(reference, request, monkeypatch):
    reference.write_text("not a picture")
    with pytest.raises(GameFileError, match=r"grey.png is not an image"):
        assert_image_matches(picture(), reference)
    monkeypatch.setattr(request.config.option, "ecs_game_update_images", True)
    assert_image_matches(picture(), reference)
    assert load_image(reference).get_size() == (9, 5)


def test_updating_leaves_a_reference_that_still_matches(reference, request, monkeypatch):
    monkeypatch.setattr(request.config.option, "ecs_game_update_images", True)
    before = reference.read_bytes()
    assert_image_matches(picture([((0, 0), (101, 100, 100))]), reference, tolerance=1)
    assert reference.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"frame": "shot.png"}, TypeError, "Pass a pygame.Surface"),
        ({"reference": "shot.jpg"}, ValueError, "path of a .png file"),
        ({"tolerance": 0.05}, ValueError, "from 0 to 254"),
        ({"tolerance": 255}, ValueError, "from 0 to 254"),
        ({"pixels": -1}, ValueError, "number of pixels"),
    ],
)
def test_a_mistake_is_explained(reference, arguments, error, message):
    with pytest.raises(error, match=message):
        assert_image_matches(**{"frame": picture(), "reference": reference, **arguments})

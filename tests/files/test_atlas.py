import pytest

from ecs_game import Atlas


def test_names_count_in_reading_order_and_no_file_is_read():
    atlas = Atlas("absent.png", (16, 24), names=["grass", "earth"])
    assert atlas["earth"] == atlas[1] != atlas[0]
    assert len({atlas["grass"], atlas[0], atlas[1]}) == 2
    assert atlas[0].size == (16, 24)


def test_an_atlas_can_be_game_state(world):
    world.add_resource(Atlas("sheet.png", 16, names=["grass"]))
    before = world.state_hash()
    world.restore(world.snapshot())
    assert world.state_hash() == before
    assert world.resource(Atlas)["grass"].file == "sheet.png"


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: Atlas(None, 16), TypeError, "Atlas image is None. Give the path"),
        (lambda: Atlas("a.png", 0), ValueError, "tile_size is 0. Give whole pixels above 0"),
        (lambda: Atlas("a.png", (16, 1.5)), ValueError, r"tile_size is \(16, 1.5\)"),
        (lambda: Atlas("a.png", 16, spacing=-1), ValueError, "spacing is -1. Give whole pixels, 0 or more"),
        (lambda: Atlas("a.png", 16, names="a b"), TypeError, r"Give a list: \['a', 'b'\]"),
        (lambda: Atlas("a.png", 16, names=["a", "a"]), ValueError, "names has 'a' twice"),
        (lambda: Atlas("a.png", 16, names=["grass"])["gras"], KeyError, "a.png: Unknown tile name 'gras'. Did you"),
        (lambda: Atlas("a.png", 16)[-1], ValueError, "a.png has no tile -1. Give a name, an index from 0"),
        (lambda: list(Atlas("a.png", 16)), TypeError, "not iterable"),
    ],
)
def test_mistakes_are_explained(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()

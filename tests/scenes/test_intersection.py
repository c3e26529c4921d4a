import pytest

from ecs_game.runtime.game import Game
from ecs_game.scenes import Intersection
from ecs_game.scenes.theme import YELLOW


@pytest.mark.parametrize(
    ("pointer", "shared"),
    [
        ((320, 320), [300, 300, 40, 40]),
        ((300, 290), [300, 300, 20, 10]),
        ((359, 350), [339, 330, 1, 10]),
        ((360, 320), None),
        ((100, 100), None),
    ],
)
def test_the_box_on_the_pointer_shares_a_rectangle_with_the_other(play, pointer, shared):
    game = play(Intersection())
    game.move_pointer(pointer)
    game.step()
    assert game.status == {"colliding": shared is not None, "intersection": shared}


def test_the_shared_rectangle_is_drawn_in_place_and_apart():
    game = Game(Intersection(), autoplay=True)
    for _ in range(110):
        game.tick()
    left, top, width, height = game.report()["status"]["intersection"]
    picture = game.draw().surface
    game.close()

    def highlighted(columns):
        return [(x, y) for x in columns for y in range(210, 390) if picture.get_at((x, y))[:3] == colour]

    colour = tuple(bytes.fromhex(YELLOW[1:]))
    in_place = highlighted(range(250, 400))
    assert (in_place[0], len(in_place)) == ((left, top), width * height)
    assert len(highlighted(range(550, 750))) == 16 * width * height

import math

import pytest

from ecs_game.components import Collider, Position, Velocity
from ecs_game.scenes import Swarm
from ecs_game.scenes.theme import FIELD


def energy(world):
    return sum(x * x + y * y for _, (x, y) in world.query(Velocity))


@pytest.mark.parametrize("count", [0, 1, 7, 1000])
def test_count_sets_the_number_of_bodies(play, count):
    game = play(Swarm(count=count))
    game.step()
    assert game.status["bodies"] == len(list(game.world.query(Velocity))) == count


@pytest.mark.parametrize("count", [-1, 200_001])
def test_a_count_out_of_range_is_refused(count):
    with pytest.raises(ValueError, match=f"count is {count}. Give a number from 0 to 200000"):
        Swarm(count=count)


def test_boxes_and_circles_bounce_inside_the_field_and_keep_their_energy(play):
    game = play(Swarm(count=150))
    before, contacts = energy(game.world), 0
    for _ in range(200):
        game.step()
        assert game.status["candidate_pairs"] >= game.status["contacts"]
        contacts += game.status["contacts"]
    bodies = list(game.world.query(Position, Collider, Velocity))
    assert contacts > 100
    assert sum(collider.radius > 0 for _, _, collider, _ in bodies) == 75
    assert all(FIELD.left < x < FIELD.right and FIELD.top < y < FIELD.bottom for _, (x, y), _, _ in bodies)
    assert energy(game.world) == pytest.approx(before, rel=0.02)


def test_the_mouse_button_turns_nearby_bodies_away(play):
    game = play(Swarm(count=300))
    game.click((400, 300))
    near = [
        (at, velocity) for _, at, velocity in game.world.query(Position, Velocity) if math.dist(at, (400, 300)) < 65
    ]
    assert len(near) > 5
    assert all((at.x - 400) * velocity.x + (at.y - 300) * velocity.y > 0 for at, velocity in near)

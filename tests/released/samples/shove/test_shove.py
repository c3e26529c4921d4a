from ecs_game.systems import CollisionStarted
from shove import Goal, Puck, Shove, score_goals


def test_a_puck_in_the_goal_scores(world):
    goal, puck = world.spawn(Goal()), world.spawn(Puck())
    world.emit(CollisionStarted(puck, goal))
    world.run_system(score_goals)
    assert world.get(goal, Goal).score == 1
    assert not world.alive(puck)


def test_the_middle_puck_can_be_pushed_in(play):
    game = play(Shove())
    game.hold("right", ticks=150)
    assert [goal.score for _, goal in game.world.query(Goal)] == [1]

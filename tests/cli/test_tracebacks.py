"""A bug in a game leads with the game's own line."""

import pytest
from processes import python

from ecs_game.runtime.tracebacks import SHOW_ALL

GAME = """\
import json
from ecs_game import Scene
from ecs_game.components import Position, Tween
from ecs_game.systems import add_standard_systems

def helper(world):
    {}

def rule(world, dt):
    helper(world)

class Game(Scene):
    def setup(self, world):
        add_standard_systems(world)
        world.add_system(rule)
"""
COMMAND = "import sys, ecs_game.cli; sys.stderr = sys.stdout; sys.exit(ecs_game.cli.main())"


@pytest.fixture
def crash(tmp_path):
    def crash(line, full="0"):
        (tmp_path / "game.py").write_text(GAME.format(line))
        return python("-c", COMMAND, "run", "game.py", "--headless", cwd=tmp_path, allowed=(1,), **{SHOW_ALL: full})

    return crash


def files_in(output):
    return [
        line.split('"')[1].replace("\\", "/").rpartition("/")[2] for line in output.splitlines() if 'File "' in line
    ]


def test_the_innermost_own_line_leads_and_the_framework_is_folded(crash):
    output = crash("world.get(5, Position)")
    assert output.startswith("game.py, line 7: world.get(5, Position)\n")
    assert files_in(output) == ["game.py", "game.py"]
    assert output.count("of the framework\n") == 2
    assert "Entity 5 does not exist" in output and "In system rule, at tick 0." in output
    assert output.endswith(f"Set {SHOW_ALL}=1 to see every frame.\n")


def test_every_frame_can_be_seen(crash):
    output = crash("world.get(5, Position)", full="1")
    assert output.startswith("game.py, line 7: ")
    assert {"launch.py", "game.py", "world.py"} <= set(files_in(output))
    assert "of the framework" not in output


def test_a_library_keeps_its_frames_and_does_not_lead(crash):
    output = crash("json.loads('{')")
    assert output.startswith("game.py, line 7: json.loads('{')\n")
    assert "decoder.py" in files_in(output)


def test_a_cause_is_folded_too(crash):
    output = crash("try: world.get(5, Position)\n    except KeyError as error: raise ValueError('No hero') from error")
    assert output.startswith("game.py, line 8: ")
    assert set(files_in(output)) == {"game.py"}
    assert "Entity 5 does not exist" in output and "ValueError: No hero" in output


def test_a_syntax_error_leads_with_its_line(crash):
    output = crash("if world")
    assert output.startswith("game.py, line 7: if world\n")
    assert files_in(output) == ["game.py"]


def test_a_failure_in_a_built_in_system_has_no_line_to_lead_with(crash):
    output = crash("world.spawn(Tween().to(Position, 'x', 1, seconds=1))")
    assert output.startswith("Traceback") and files_in(output) == []
    assert "In system run_tweens, at tick 1." in output


@pytest.mark.parametrize(("line", "name"), [("wrold.tick", "world"), ("world.spwan()", "spawn")])
def test_a_misspelt_name_gets_its_suggestion(crash, line, name):
    assert f"'{name}'?" in crash(line)


def test_a_game_keeps_its_own_hook(crash):
    assert crash("import sys; sys.excepthook = lambda *_: print('Reported'); 1 / 0") == "Reported\n"

"""What a user's type checker makes of the installed package."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest


def test_a_typed_game_gets_exact_types_and_its_mistakes_are_reported(tmp_path):
    origin = json.loads(distribution("ecs-game-framework").read_text("direct_url.json") or "{}")
    if origin.get("dir_info", {}).get("editable"):
        pytest.skip("needs the installed wheel: mypy cannot follow an editable install")
    pytest.importorskip("mypy", reason="needs the lint extra")
    shutil.copy(Path(__file__).with_name("typed_game.py"), tmp_path)
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "typed_game.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

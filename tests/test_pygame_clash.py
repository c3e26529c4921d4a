"""pygame and pygame-ce in one environment. tests/long/test_installs.py makes one for real."""

import sys

import pytest
from processes import python

IMPORT = "import sys; sys.stderr = sys.stdout; import ecs_game; assert 'pygame' not in sys.modules"


def import_beside(folder, *distributions):
    (folder / "pygame").mkdir()
    (folder / "pygame" / "__init__.py").touch()
    for name in distributions:
        (folder / f"{name}.dist-info").mkdir()
    return python("-c", IMPORT, cwd=folder)


def test_having_both_is_reported_with_the_repair(tmp_path):
    printed = import_beside(tmp_path, "pygame-2.6.1", "pygame_ce-2.5.8")
    assert "pygame and pygame-ce are both installed" in printed
    assert sys.executable in printed
    assert "-m pip uninstall --yes pygame pygame-ce\n" in printed
    assert "-m pip install pygame-ce\n" in printed


@pytest.mark.parametrize("only", ["pygame-2.6.1", "pygame_ce-2.5.8"])
def test_one_of_them_is_not(tmp_path, only):
    assert import_beside(tmp_path, only, "pygame_gui-0.6.14", "pygame_menu-4.5.2") == ""

import json
import math
import shutil
import sys
from pathlib import Path

import pytest

collect_ignore = ["samples"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """`install(name)` copies a frozen game to a new folder, and lets only this test import its modules."""
    own_names = set()
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def imported():
        return [name for name in sys.modules if name.partition(".")[0] in own_names]

    def install(name):
        folder = shutil.copytree(Path(__file__).with_name("samples") / name, tmp_path / name)
        own_names.update(
            path.stem for path in [*folder.glob("*.py"), *(p.parent for p in folder.glob("*/__init__.py"))]
        )
        for module in imported():
            monkeypatch.delitem(sys.modules, module)
        monkeypatch.syspath_prepend(folder)
        if (folder / "libm.json").exists():
            for function, results in json.loads((folder / "libm.json").read_text()).items():
                monkeypatch.setattr(math, function, as_recorded(getattr(math, function), results))
        return folder

    yield install
    for module in imported():
        del sys.modules[module]


def as_recorded(function, results):
    """The last digit of a sine differs between platforms. That is the game's risk, and not what is tested here."""
    return lambda angle: results.get(repr(angle), function(angle))

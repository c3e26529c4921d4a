"""`python -m manual` still runs, and makes every picture of the manual."""

from pathlib import Path

import pytest
from processes import python

ROOT = Path(__file__).parents[2]


def files_in(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*.*")}


@pytest.mark.long
@pytest.mark.skipif(not (ROOT / "manual").is_dir(), reason="needs a checkout")
def test_one_command_makes_all_but_the_benchmarks_chart(tmp_path):
    python("-m", "manual", "--out", str(tmp_path), cwd=ROOT)
    assert files_in(tmp_path) == files_in(ROOT / "docs" / "images") - {"benchmarks.png"}

"""The public surface changes only on purpose, and all of it has docstrings."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
REGENERATE = "run `python tests/surface/generate.py`, and commit the result"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """The folder of the fresh list, and the generator's complaints."""
    folder = tmp_path_factory.mktemp("surface")
    done = subprocess.run([sys.executable, HERE / "generate.py", folder], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder, done.stdout


def lines_of(file):
    return file.read_text(encoding="utf-8").splitlines()


def test_every_name_signature_default_and_flag_is_as_listed(generated):
    listed, found = set(lines_of(HERE / "public.txt")), set(lines_of(generated[0] / "public.txt"))
    if listed != found:
        report = [
            "The public surface differs from tests/surface/public.txt.",
            *(f"- {line}" for line in sorted(listed - found)),
            *(f"+ {line}" for line in sorted(found - listed)),
            "A line marked - was removed or changed. That breaks users' games: keep the old form working.",
            f"Additions alone (+) need only regenerating, and are then kept for good: {REGENERATE}.",
        ]
        pytest.fail("\n".join(report), pytrace=False)


def test_every_public_name_has_a_docstring(generated):
    assert generated[1] == ""

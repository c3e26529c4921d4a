"""Runs the examples of the README and the manual, each page in an empty folder.

- A block whose first line is a comment that holds only a file name goes into that file, after any earlier ones.
- The other `python` blocks are joined into one module. pytest imports it, and runs every test of the page.
- In `sh` blocks, the lines that start with `ecs-game`, `pytest` or `cd` are run, with no display.
"""

import re
import shlex
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest
from processes import python

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# ([\w./-]+\.\w+)\n")
NO_TESTS_FOUND = 5


def examples_of(page):
    """The files that a page makes, and the commands that it runs."""
    files, commands = defaultdict(str), []
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if named := FILE_NAME.match(code):
            files[named[1]] += code[named.end() :]
        elif language == "python":
            files["test_page.py"] += code + "\n\n"
        elif language == "sh":
            lines = [line for line in code.splitlines() if re.match(r"(ecs-game|pytest|cd)\b", line)]
            commands += [shlex.split(line, comments=True) for line in lines]
    return files, commands


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples_of(page))], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    files, commands = examples_of(page)
    folder, home = tmp_path / "page", tmp_path / "data"
    folder.mkdir()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    if modules := [name for name in files if name.endswith(".py")]:
        arguments = ["-m", "pytest", "-q", "--update-images", *modules]
        python(*arguments, cwd=folder, XDG_DATA_HOME=str(home), allowed=(0, NO_TESTS_FOUND))
    for program, *arguments in commands:
        if program == "cd":
            folder /= arguments[0]
            continue
        if arguments[:1] == ["run"] and "--ticks" not in arguments:
            arguments += ["--ticks", "30"]
        python("-m", program.replace("-", "_"), *arguments, cwd=folder, XDG_DATA_HOME=str(home))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_pictures_and_headings(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        file, _, heading = link.partition("#")
        target = (page.parent / file).resolve() if file else page
        if not (ROOT / "ecs_game").is_dir() and ROOT / "docs" not in target.parents:
            continue  # beside an installed wheel there is no source to link to
        assert target.exists(), link
        if heading:
            titles = re.findall(r"^#+ (.*)$", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles], link


def test_the_navigation_the_index_and_the_readme_list_every_page_in_the_same_groups():
    def pages_in(entry):
        if isinstance(entry, str):
            return [entry]
        return [page for each in (entry.values() if isinstance(entry, dict) else entry) for page in pages_in(each)]

    def groups_in(page, marker, prefix):
        """The pages that are linked after each group's name."""
        _, *parts = re.split(marker, page.read_text(encoding="utf-8"), flags=re.MULTILINE)
        link = rf"\]\({prefix}([\w/-]+\.md)\)"
        return {name: re.findall(link, text) for name, text in zip(parts[::2], parts[1::2], strict=True)}

    nav = tomllib.loads((ROOT / "zensical.toml").read_text(encoding="utf-8"))["project"]["nav"]
    assert sorted(pages_in(nav)) == sorted(page.relative_to(ROOT / "docs").as_posix() for page in PAGES[1:])
    groups = {
        name: [page for page in pages_in(entries) if "/" not in page or page.endswith("/index.md")]
        for group in nav[1:]
        for name, entries in group.items()
    }
    names = "|".join(groups)
    assert groups_in(ROOT / "docs" / "index.md", rf"^## ({names})$", "") == groups
    assert groups_in(ROOT / "README.md", rf"^\| ({names}) ", "docs/") == groups


def test_every_picture_is_shown_and_is_small():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for file in (ROOT / "docs" / "images").rglob("*.*"):
        assert f"{file.relative_to(ROOT / 'docs').as_posix()})" in text
        assert file.stat().st_size < (1_000_000 if file.suffix == ".gif" else 300_000), file.name

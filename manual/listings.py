"""A Markdown extension, which puts the source of the examples on the site.

In the repository, a page links to a file in examples/. The site has no such files. So a line that holds only such a
link becomes the file's code, and every other link to the file leads to that code.
"""

import re
from pathlib import Path

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

EXAMPLES = Path(__file__).parents[1] / "examples"
LINK = re.compile(r"\[([^\]]*)\]\(\.\./examples/([\w/]+\.py)\)")
FOLDED_OVER = 60  # lines


class Listings(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return [new for line in lines for new in listing_of(line) or [LINK.sub(link_to_listing, line)]]


def listing_of(line: str) -> list[str]:
    if not (link := LINK.fullmatch(line)):
        return []
    code = (EXAMPLES / link[2]).read_text(encoding="utf-8").splitlines()
    anchor = [f'<span id="{anchor_of(link[2])}"></span>', ""]
    if len(code) > FOLDED_OVER:
        return [*anchor, f'??? example "examples/{link[2]}"', *(f"    {each}" for each in ["```python", *code, "```"])]
    return [*anchor, f'```python title="examples/{link[2]}"', *code, "```"]


def link_to_listing(link: re.Match[str]) -> str:
    page = "gallery.md" if link[2].startswith("gallery/") else "examples.md"
    return f"[{link[1]}]({page}#{anchor_of(link[2])})"


def anchor_of(file: str) -> str:
    return re.sub(r"\W", "-", file)


class ListingsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(Listings(md), "listings", 40)  # before whitespace and fences are read

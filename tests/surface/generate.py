"""Writes tests/surface/public.txt and docs/api.md, or puts both in the folder that is named."""

import sys
from pathlib import Path

from listing import listing
from reference import reference, undocumented

HERE = Path(__file__).resolve().parent

if __name__ == "__main__":
    for file, text in ((HERE / "public.txt", listing()), (HERE.parents[1] / "docs" / "api.md", reference())):
        (Path(sys.argv[1], file.name) if sys.argv[1:] else file).write_text(text, encoding="utf-8", newline="\n")
    for name in undocumented():
        print(f"{name} has no docstring.")

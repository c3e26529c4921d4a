"""Writes tests/surface/public.txt, or puts it in the folder that is named. Prints each name that has no docstring."""

import sys
from pathlib import Path

from listing import listing, undocumented

if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
    (folder / "public.txt").write_text(listing(), encoding="utf-8", newline="\n")
    for name in undocumented():
        print(f"{name} has no docstring.")

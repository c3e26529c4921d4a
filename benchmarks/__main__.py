import sys
from pathlib import Path

# `python -m` puts the checkout first on the path, where its source folder would hide the compiled wheel.
sys.path.sort(key=lambda entry: Path(entry).resolve() == Path(__file__).resolve().parent.parent)

from .command import main

sys.exit(main())

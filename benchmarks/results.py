"""The stored figures, so that running some rows keeps the others."""

import json
import os
import platform
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from .workload import Reading

FILE = Path(__file__).with_name("results.json")
VERSION = 1
PACKAGES = (
    *("ecs-game-framework", "esper", "pygame", "pygame-ce", "numpy"),
    *("pymunk", "pyb2d3", "arcade", "pyscroll", "pytmx", "pathfinding", "tcod"),
)


class Result(NamedTuple):
    setting: str
    readings: dict[str, Reading]


def setting() -> str:
    """The hardware and the versions."""
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    processor = next((line.split(":")[1].strip() for line in lines if "model name" in line), platform.machine())
    installed = {package.name.lower(): package.version for package in reversed(list(distributions()))}
    versions = ", ".join(f"{name} {installed[name]}" for name in PACKAGES if name in installed)
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, {versions}"


def load(file: Path = FILE) -> dict[str, Result]:
    if not file.exists():
        return {}
    try:
        stored = json.loads(file.read_text(encoding="utf-8"))
        if stored["version"] != VERSION:
            raise ValueError
        return {
            name: Result(row["setting"], {side: Reading(**reading) for side, reading in row["readings"].items()})
            for name, row in stored["rows"].items()
        }
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{file} is not a results file of version {VERSION}. Delete it and run every row.") from None


def save(results: dict[str, Result], file: Path = FILE) -> None:
    rows = {
        name: {"setting": setting, "readings": {side: reading._asdict() for side, reading in readings.items()}}
        for name, (setting, readings) in results.items()
    }
    file.write_text(json.dumps({"version": VERSION, "rows": rows}, indent=1) + "\n", encoding="utf-8")

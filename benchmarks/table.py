"""The figures as text."""

from pathlib import Path

from .engines import BARE_ESPER, BOX2D, PYMUNK
from .results import Result
from .workload import INTERPRETED, OURS, Reading, Workload

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"
START, END = "<!-- benchmarks: start -->", "<!-- benchmarks: end -->"
COLUMNS = (OURS, INTERPRETED, *PYMUNK, BOX2D, BARE_ESPER)

Rows = list[tuple[Workload, Result]]


def summary(workload: Workload, readings: dict[str, Reading]) -> str:
    figures = ", ".join(f"{side} {number(reading.figure)}" for side, reading in readings.items())
    score = marked(workload, workload.score(readings))
    lines = [f"{workload.name:14} {score:>9} {workload.verdict(readings):12} {workload.unit}: {figures}"]
    if workload.condition is not None:  # the verdict rests on the counts too
        for side, reading in readings.items():
            counted = ", ".join(f"{name} {number(count)}" for name, count in reading.counts.items())
            lines.append(f"{'':14} {side}: {counted}")
    return "\n".join(lines)


def write_page(rows: Rows, page: Path = PAGE) -> None:
    before, _, rest = page.read_text(encoding="utf-8").partition(START)
    sections = [verdicts(rows), losses(rows), "### Every side", figures(rows), "### Work done", counts(rows)]
    body = "\n\n".join([*sections, settings(rows)])
    page.write_text(f"{before}{START}\n{body}\n{END}{rest.partition(END)[2]}", encoding="utf-8")


def verdicts(rows: Rows) -> str:
    lines = []
    for workload, (_, readings) in rows:
        peer = workload.best_peer(readings) if workload.peers else ""
        scores = [marked(workload, workload.score(readings)), ""]
        if INTERPRETED in readings and not peer.startswith(OURS):  # against our compiled side it would mean nothing
            scores[1] = marked(workload, workload.score(readings, INTERPRETED))
        goal, marks = workload.goal, ["", ""]
        if goal is not None:
            sign = "" if goal.kind == "speedup" else "≤ "
            marks = ["" if mark is None else sign + marked(workload, mark) for mark in goal[1:]]
        lines.append([workload.title, peer, f"**{scores[0]}**", *marks, workload.verdict(readings), scores[1]])
    return markdown(["workload", "against", "result", "must reach", "aim", "verdict", "interpreted"], lines)


def losses(rows: Rows) -> str:
    lost = [
        f"{workload.title} (to {' and '.join(winners)})"
        for workload, (_, readings) in rows
        if (winners := workload.winners(readings))
    ]
    missed = [workload.title for workload, (_, readings) in rows if workload.verdict(readings).startswith("missed")]
    return (
        f"**Rows lost to another library:** {'; '.join(lost) or 'none'}.\n\n"
        f"**Rows that miss what they must reach:** {'; '.join(missed) or 'none'}."
    )


def figures(rows: Rows) -> str:
    lines = []
    for workload, (_, readings) in rows:
        cells = [number(readings[side].figure) if side in readings else "" for side in COLUMNS]
        others = "; ".join(f"{side}: {number(readings[side].figure)}" for side in readings if side not in COLUMNS)
        lines.append([f"`{workload.name}`", workload.unit, *cells, others])
    return markdown(["name", "unit", *COLUMNS, "other"], lines)


def counts(rows: Rows) -> str:
    lines = []
    for workload, (_, readings) in rows:
        cells = [", ".join(map(number, readings[side].counts.values())) if side in readings else "" for side in COLUMNS]
        lines.append([f"`{workload.name}`", ", ".join(readings[OURS].counts), *cells])
    return markdown(["name", "counted", *COLUMNS], lines)


def settings(rows: Rows) -> str:
    names: dict[str, list[str]] = {}
    for workload, result in rows:
        names.setdefault(result.setting, []).append(f"`{workload.name}`")
    return "\n\n".join(
        f"{'All rows' if len(names) == 1 else ', '.join(group)}: {setting}." for setting, group in names.items()
    )


def marked(workload: Workload, score: float) -> str:
    is_ratio = workload.goal is not None and workload.goal.kind != "figure"
    return f"{number(score)}x" if is_ratio else f"{number(score)} {workload.unit}"


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def markdown(heads: list[str], lines: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [heads, ["---"] * len(heads), *lines])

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
    sections = [
        *("### Against other libraries", results([row for row in rows if has_other_peer(row[0])])),
        *("### Rows that we lose", losses(rows)),
        *("### Our own costs", results([row for row in rows if not has_other_peer(row[0])])),
        *("### Every side", figures(rows)),
        *("### Work done", counts(rows)),
    ]
    body = "\n\n".join([*sections, settings(rows)])
    page.write_text(f"{before}{START}\n{body}\n{END}{rest.partition(END)[2]}", encoding="utf-8")


def has_other_peer(workload: Workload) -> bool:
    return any(not peer.startswith(OURS) for peer in workload.peers)


def results(rows: Rows) -> str:
    lines = []
    for workload, (_, readings) in rows:
        peer = workload.best_peer(readings) if workload.peers else ""
        result = f"**{worded(workload, workload.score(readings))}**"
        if flaw := workload.flaw(readings):
            result += f", but {flaw}"
        interpreted = ""
        if INTERPRETED in readings and not peer.startswith(OURS):  # against our compiled side it would mean nothing
            interpreted = marked(workload, workload.score(readings, INTERPRETED))
        lines.append([f"`{workload.name}`", workload.title, peer, result, interpreted])
    return markdown(["name", "workload", "against", "result", "interpreted"], lines)


def losses(rows: Rows) -> str:
    lines = []
    for workload, (_, readings) in rows:
        if winners := workload.winners(readings):
            theirs = "; ".join(f"{side}: {number(readings[side].figure)}" for side in winners)
            lines.append([workload.title, workload.unit, number(readings[OURS].figure), theirs])
    return markdown(["workload", "unit", OURS, "better"], lines) if lines else "None."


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


def worded(workload: Workload, score: float) -> str:
    words = {"speedup": " the speed", "cost": " the time"}
    return marked(workload, score) + ("" if workload.goal is None else words.get(workload.goal.kind, ""))


def marked(workload: Workload, score: float) -> str:
    is_ratio = workload.goal is not None and workload.goal.kind != "figure"
    return f"{number(score)}x" if is_ratio else f"{number(score)} {workload.unit}"


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def markdown(heads: list[str], lines: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [heads, ["---"] * len(heads), *lines])

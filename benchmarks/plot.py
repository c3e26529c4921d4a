"""The figures as a picture."""

from textwrap import fill

from matplotlib.figure import Figure

from .table import PAGE, Rows, has_other_peer, number
from .workload import INTERPRETED, OURS

PICTURE = PAGE.parent / "images" / "benchmarks.png"
COLORS = {OURS: "#1f6feb"}
ACROSS = 3
TITLE_COLUMNS = 36


def write_plot(rows: Rows) -> None:
    """A small bar chart for each workload with a peer, on its own scale. The interpreted side would flatten it."""
    rows = [row for row in rows if has_other_peer(row[0])]
    down = max(-(-len(rows) // ACROSS), 1)
    figure = Figure(figsize=(4.8 * ACROSS, 1.7 * down + 0.4), layout="constrained")
    figure.suptitle("Compiled. Shorter is better.")
    for place, (workload, (_, measured)) in enumerate(rows, 1):
        readings = {side: reading for side, reading in measured.items() if side != INTERPRETED}
        axes = figure.add_subplot(down, ACROSS, place)
        values = [reading.figure for reading in readings.values()]
        bars = axes.barh(list(readings), values, color=[COLORS.get(side, "#9aa0a6") for side in readings])
        axes.bar_label(bars, [f"{number(value)} {workload.unit}" for value in values], padding=3, fontsize=9)
        axes.set_title(fill(workload.title.replace("`", ""), TITLE_COLUMNS), fontsize=9, fontweight="bold", loc="left")
        axes.set(xticks=[], xlim=(0, 1.4 * max(values) or 1), ylim=(4.6, -0.6))
        axes.tick_params(length=0, labelsize=9)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(PICTURE, dpi=90)

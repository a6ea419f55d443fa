"""Draws the benchmark's chart from the tables of its page, so that each figure is written once."""

import argparse
import math
import sys
from html import escape

from bench.tools import ROOT

PAGE = ROOT / "docs" / "benchmark.md"
CHART = ROOT / "docs" / "pictures" / "benchmark.svg"

# The heading above each table, with the column for a row's bar and the one for its AVX2 bar.
GROUPS = {
    "Dense problems": ("Ratio", "On AVX2"),
    "Multiplicities": ("Ratio", None),
    "Sparse problems": ("Geometric mean", None),
}
WIDTH, LEFT, RIGHT, TOP, ROW = 720, 170, 670, 62, 21
INK, FAINT, GRID = "#222222", "#666666", "#dddddd"
LEGEND = {"with AVX-512": "#8fbbe8", "with AVX2, where measured": "#1f5fa8"}

# A problem's name, and its ratios in the order of the legend.
Row = tuple[str, list[float]]


def rows(page: str, heading: str) -> list[Row]:
    """The ratios in the table under a heading."""
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")]
    head, _, *body = ([cell.strip() for cell in line] for line in lines)
    columns = [head.index(name) for name in GROUPS[heading] if name]
    return [(cells[0], [float(cells[at][:-1]) for at in columns]) for cells in body]


def text(x: float, y: float, words: str, style: str = "", fill: str = INK) -> str:
    """A label whose baseline starts at a point."""
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{fill}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, fill: str) -> str:
    """A filled rectangle."""
    return f'<path d="M{x:.0f} {y:.0f}h{width:.0f}v{height:.0f}H{x:.0f}z" fill="{fill}"/>'


def draw(page: str) -> str:
    """Bars on a logarithmic scale. They start at 1, where Pavane and the best peer would tie."""
    groups = {heading: rows(page, heading) for heading in GROUPS}
    most = max(max(ratios) for group in groups.values() for _, ratios in group)

    def place(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(ratio) / math.log(most)

    bars, y = [], TOP
    for heading, group in groups.items():
        bars.append(text(16, y + 18, heading, 'font-weight="bold"'))
        y += ROW + 4
        for name, ratios in group:
            bars.append(text(LEFT - 8, y + 12, name, 'text-anchor="end"'))
            for ratio, colour in zip(ratios, LEGEND.values(), strict=False):
                bars.append(box(min(LEFT, place(ratio)), y, abs(place(ratio) - LEFT), 15, colour))
            bars.append(text(max(LEFT, place(max(ratios))) + 5, y + 12, times(ratios[0])))
            y += ROW
    frame = [box(0, 0, WIDTH, y + 30, "#ffffff")]
    title = "Times as fast as the fastest other program, visiting every solution on one thread"
    frame.append(text(16, 26, title, 'font-size="15" font-weight="bold"'))
    for at, (words, colour) in enumerate(LEGEND.items()):
        frame += [box(LEFT + 130 * at, 40, 12, 12, colour), text(LEFT + 130 * at + 18, 51, words)]
    for tick in (step * 10**power for power in range(4) for step in (1, 2, 5)):
        if tick <= most:
            frame.append(box(place(tick), TOP + ROW, 1, y - TOP - ROW, GRID))
            frame.append(text(place(tick), y + 16, times(tick), 'text-anchor="middle"', FAINT))
    size = f'width="{WIDTH}" height="{y + 30}" viewBox="0 0 {WIDTH} {y + 30}"'
    font = 'font-family="Helvetica, Arial, sans-serif" font-size="13"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    return "\n".join([head, *frame, *bars, "</svg>\n"])


def times(ratio: float) -> str:
    """A ratio as the page writes it."""
    return f"{ratio:g}\N{MULTIPLICATION SIGN}"


def main() -> None:
    """Write the chart, or check it."""
    parser = argparse.ArgumentParser(prog="python3 -m bench.chart", description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the chart is out of date")
    chart = draw(PAGE.read_text(encoding="utf-8"))
    if not parser.parse_args().check:
        CHART.write_text(chart, encoding="utf-8")
    elif CHART.read_text(encoding="utf-8") != chart:
        sys.exit(f"{CHART.name} does not match {PAGE.name}: run `{parser.prog}`")


if __name__ == "__main__":
    main()

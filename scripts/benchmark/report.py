"""The results as a Markdown table and as a chart."""

from collections.abc import Callable, Iterator
from html import escape

from contenders import OURS
from measure import Row

_HEADINGS = (
    "Packer",
    "Time (s)",
    "To atlaspack",
    "Peak MB",
    "Pages",
    "Pixels",
    "Fill",
    "PNG bytes",
    "GPU MB",
)
_REBUILD_HEADINGS = ("One frame", "Cold (s)", "Rebuild (s)", "To cold", "Worst round")
_NOT_CHARTED = ("--effort", "--pieces", "--texture", "commit")  # the chart compares like with like
_LABEL, _PANEL, _LINE = 190, 240, 19


def table(name: str, frames: int, rows: list[Row]) -> Iterator[str]:
    """The first row is the bare command."""
    yield f"### {name}: {frames:,} frames\n"
    yield _head(_HEADINGS)
    for row in rows:
        cells = [row.name, row.failure]
        if not row.failure:
            ratio = f"{row.seconds / rows[0].seconds:.2f}" if rows[0].seconds else ""
            cells[1:] = f"{row.seconds:.2f}", ratio, f"{row.peak_bytes / 1e6:.0f}" if row.peak_bytes else ""
        if row.pages:
            cells += str(row.pages), f"{row.pixels:,}", f"{row.fill:.4f}", f"{row.png_bytes:,}"
            cells.append(f"{row.gpu_bytes / 1e6:.1f}")
        yield f"| {' | '.join(cells + [''] * (len(_HEADINGS) - len(cells)))} |"
    yield ""


def rebuild_table_head(name: str) -> str:
    return f"### Rebuilds: {name}\n\n{_head(_REBUILD_HEADINGS)}"


def _head(headings: tuple[str, ...]) -> str:
    return f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}"


def chart(results: dict[str, list[Row]]) -> str:
    """Bars for each set and measure. One that would dwarf the others is cut short, and says its value."""
    panels: list[tuple[str, Callable[[Row], float], Callable[[float], str], float]] = [
        ("Time", lambda row: row.seconds, lambda value: f"{value:.2f} s", 12),
        ("Wasted page area", lambda row: 1 - row.fill, lambda value: f"{value:.1%}", 25),
        ("PNG size", lambda row: row.png_bytes, lambda value: f"{value / 1e6:.2f} MB", 4),
    ]
    shapes, y = [], 26
    for name, rows in results.items():
        rows = [row for row in rows if row.pages and not any(word in row.name for word in _NOT_CHARTED)]
        shapes.append(_text(12, y, name, 'font-weight="bold"'))
        for column, (title, value_of, shown, spread) in enumerate(panels):
            x, values = _LABEL + column * _PANEL, [value_of(row) for row in rows]
            longest = min(max(values), spread * max(min(values), 0.01))
            shapes.append(_text(x, y, title, 'fill="#57606a"'))
            for line, (row, value) in enumerate(zip(rows, values, strict=True), 1):
                top, length = y + line * _LINE - 11, (_PANEL - 75) * min(1, value / longest)
                color = "#1f6feb" if row.name.split(" --")[0] == OURS else "#afb8c1"
                shapes.append(f'<rect x="{x}" y="{top}" width="{length:.1f}" height="13" fill="{color}"/>')
                if value > longest:
                    shapes.append(
                        f'<path d="M{x + length - 14:.1f} {top + 14}l6 -15" stroke="#fff" stroke-width="3"/>'
                    )
                shapes.append(_text(round(x + length + 5), top + 11, shown(value)))
        shapes += [_text(12, y + line * _LINE, row.name) for line, row in enumerate(rows, 1)]
        y += (len(rows) + 2) * _LINE
    size = f'width="{_LABEL + len(panels) * _PANEL}" height="{y - _LINE}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, f'<rect {size} fill="#fff"/>', *shapes, "</svg>\n"])


def _text(x: int, y: int, text: str, more: str = "") -> str:
    return f'<text x="{x}" y="{y}"{more and " "}{more}>{escape(text)}</text>'

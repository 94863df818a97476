"""A horizontal bar chart as SVG."""

from collections.abc import Sequence
from html import escape

WIDTH, LABEL_WIDTH, VALUE_WIDTH, ROW_HEIGHT, TOP_MARGIN = 720, 220, 60, 24, 40


def bar_chart(title: str, bars: Sequence[tuple[str, float, bool]]) -> str:
    """Each bar is a label, a value, and whether it is highlighted."""
    scale = (WIDTH - LABEL_WIDTH - VALUE_WIDTH) / max(value for _, value, _ in bars)
    height = TOP_MARGIN + ROW_HEIGHT * len(bars) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="13" fill="#1f2328">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LABEL_WIDTH}" y="24" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (label, value, highlighted) in enumerate(bars):
        y, width = TOP_MARGIN + ROW_HEIGHT * row, round(value * scale)
        colour = "#0b7285" if highlighted else "#adb5bd"
        parts += [
            f'<text x="{LABEL_WIDTH - 8}" y="{y + 14}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LABEL_WIDTH}" y="{y}" width="{width}" height="18" fill="{colour}"/>',
            f'<text x="{LABEL_WIDTH + width + 6}" y="{y + 14}">{value:,.0f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])

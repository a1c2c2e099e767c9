"""Bars for `templates/_chart.html`, which draws them as plain SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Bar:
    label: str
    title: str
    value: Decimal | int
    url: str = ""
    is_chosen: bool = False


def scaled(bars: Sequence[Bar]) -> list[tuple[Bar, int]]:
    """Each bar with its height, from 0 to 100. A small value still shows."""
    tallest = max((bar.value for bar in bars), default=0)
    return [(bar, max(2, round(100 * bar.value / tallest)) if bar.value > 0 else 0) for bar in bars]

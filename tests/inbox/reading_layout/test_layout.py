import math

import pytest

from inbox.reading.boxes import Box
from inbox.reading.layout import arrange

ROWS = [f"item {number}  {number}.00" for number in range(20)]


def printed(drop):
    """Names on the left and prices far to the right, on paper that sags by `drop(x, y)`."""

    def box(text, x, y, width):
        slope = (drop(x + width / 2, y) - drop(x - width / 2, y)) / width
        return Box(complex(x, y + drop(x, y)), width, 24, math.atan(slope), text)

    boxes = [box("a heading as wide as the paper", 300, 0, 560)]
    for number, row in enumerate(ROWS, start=1):
        name, price = row.split("  ")
        boxes += [box(price, 540, 28 * number, 70), box(name, 140, 28 * number, 240)]
    return boxes


@pytest.mark.parametrize(
    "drop",
    [
        lambda x, y: 0,
        lambda x, y: 0.1 * x,
        lambda x, y: x * (y - 300) / 3_000,
        lambda x, y: (x - 200) ** 2 / 5_000,
    ],
    ids=["flat", "tilted", "in perspective", "curled"],
)
def test_each_price_stays_with_its_name(drop):
    assert [row.text for row in arrange(printed(drop), 600)][1:] == ROWS


def test_places_are_fractions_of_the_pages_width():
    [row] = arrange([Box(150 + 60j, 100, 20, text="hello")], 500)
    assert (row.cells[0].left, row.cells[0].right, row.top, row.height) == (0.2, 0.4, 0.1, 0.04)

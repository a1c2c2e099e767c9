import pytest

from receipts.parsing.joining import join_parts
from tests.receipts.parsing.paper import text

WHOLE = "SHOP / TEA 2.00 / JAM 3.10 / BACON 4.25 / RICE 1.50 / LEEKS 0.90 / TOTAL 11.75"


def joined(*parts):
    return join_parts([text(part) for part in parts]).text.replace("\n", " / ")


@pytest.mark.parametrize(
    "parts",
    [
        ("SHOP / TEA 2.00 / JAM 3.10", "BACON 4.25 / RICE 1.50 / LEEKS 0.90 / TOTAL 11.75"),
        (
            "SHOP / TEA 2.00 / JAM 3.10 / BACON 4.25",
            "JAM 3.10 / BACON 4.25 / RICE 1.50",
            "RICE 1.50 / LEEKS 0.90 / TOTAL 11.75",
        ),
        (
            "SHOP / TEA 2.00 / JAM 3.10 / BACON 4.25 / RICE 1.50 / I FFKS n on",
            "ILA c.uu / JAM 3.10 / BAC0N 4.25 / RICE 1.50 / LEEKS 0.90 / TOTAL 11.75",
        ),
        (WHOLE, WHOLE),
    ],
    ids=["no overlap", "three parts", "cut and misread rows", "the same photo twice"],
)
def test_parts_join_into_the_whole(parts):
    assert joined(*parts).replace("BAC0N", "BACON") == WHOLE


@pytest.mark.parametrize("count", [3, 4, 5, 6])
def test_the_total_decides_how_many_identical_items_there_are(count):
    yoghurts = " / ".join(["YOGHURT 1.00"] * 3)
    whole = joined(f"TEA 2.50 / {yoghurts}", f"{yoghurts} / TOTAL {count + 2}.50")
    assert whole.count("YOGHURT") == count

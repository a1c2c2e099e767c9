from decimal import Decimal

import pytest

from receipts.parsing.claims import accept_claim, adds_up
from tests.receipts.parsing.paper import lines, money, read, text

# The stamp album is only advertised, which takes a reader of words to know.
PUZZLING = "TEA 2.00 / JAM 3.10 / HAM 4.25 / RICE 1.50 / STAMP ALBUM 7.00 / TOTAL 10.85"
MISREAD = "TEA 2.00 / JAM 8.10 / HAM 4.25 / TOTAL 9.35"


def claim(receipt, total, listed, *, tax=None, saw_picture=False):
    pairs = [line.rsplit(" ", 1) for line in listed.split(", ")]
    return accept_claim(
        read(receipt),
        text(receipt),
        total=Decimal(total),
        tax=tax and Decimal(tax),
        lines=[(name, Decimal(amount)) for name, amount in pairs],
        saw_picture=saw_picture,
    )


def test_a_claim_made_of_the_receipts_own_figures_is_accepted():
    reading = claim(PUZZLING, "10.85", "Tea 2.00, Jam 3.10, Ham 4.25, Rice 1.50")
    assert (*money(reading), reading.sums_to) == ("10.85", True, None)
    assert [name for name, *_ in lines(reading)] == ["TEA", "JAM", "HAM", "RICE"]


def test_only_a_model_that_saw_the_picture_may_correct_a_digit():
    listed = "Tea 2.00, Jam 3.10, Ham 4.25"
    assert claim(MISREAD, "9.35", listed) is None
    assert lines(claim(MISREAD, "9.35", listed, saw_picture=True))[1] == ("Jam", "3.10", "item")


@pytest.mark.parametrize("saw_picture", [False, True])
@pytest.mark.parametrize(
    ("receipt", "total", "listed", "tax"),
    [
        (MISREAD, "9.35", "Tea 2.00, Jam 8.10, Ham 4.25", None),
        (MISREAD, "9.35", "Groceries 9.35", None),
        (MISREAD, "9.35", "Tea 2.00, Jam 8.10, Ham 4.25, Discount -5.00", None),
        (MISREAD, "14.35", "Tea 2.00, Jam 8.10, Ham 4.25", None),
        (MISREAD, "9.35", "Tea 2.00, Ham 4.25", "3.10"),
        (MISREAD, "NaN", "Tea NaN", None),
        ("TOTAL 9.35 / VISA 9.35", "9.35", "Groceries 9.35", None),
        ("TOTAL 9.35 / Acme Bank 9.35", "9.35", "Acme Bank 9.35", None),
        ("TEA 2.00 / JAM 3.00 / TOTAL 7.00", "7.00", "Tea 2.00, Tea 2.00, Jam 3.00", None),
        ("TEA 2.00 / JAM 3.00 / HAM 4.00 / TOTAL 5.00", "5.00", "Tea 2.00, Jam 3.00", None),
    ],
)
def test_a_model_cannot_make_the_sum_work(receipt, total, listed, tax, saw_picture):
    assert claim(receipt, total, listed, tax=tax, saw_picture=saw_picture) is None


def test_a_model_cannot_move_the_total_to_meet_its_lines():
    receipt = "TEA 2.00 / JAM 8.10 / TOTAL 10.70 / VISA 10.70"
    assert claim(receipt, "10.10", "Tea 2.00, Jam 8.10", saw_picture=True) is None


@pytest.mark.parametrize(
    ("amounts", "tax", "total", "holds"),
    [
        ("4.00 5.00", None, "9.00", True),
        ("4.00 5.00", "0.72", "9.00", True),
        ("4.00 5.00", "0.72", "9.72", True),
        ("4.00 5.00", None, "9.01", False),
        ("", "0.72", "0.72", False),
    ],
)
def test_tax_may_be_included_or_added(amounts, tax, total, holds):
    amounts = [Decimal(amount) for amount in amounts.split()]
    assert adds_up(amounts, tax and Decimal(tax), Decimal(total)) is holds

import pytest

from receipts.parsing.recognise import fit
from tests.receipts.parsing.paper import text


def is_receipt(rows):
    fitting = fit(text(rows))
    return fitting is not None and fitting.confidence >= 0.6


@pytest.mark.parametrize(
    "rows",
    [
        "TOTAL -6.00",
        "PAN 18.00 / VOUCHER -15.00 / TOTAL 3.00",
        "BIRNEN 0,500 kg x 2,40 1,20 / PFAND 0,25 / LEERGUT -3 x 0,25 -0,75 / SUMME 0,70",
        "SUBTOTAL 9.00 / TAX 0.72 / TOTAL 9.72 / CASH 20.00 / CHANGE 10.28 / TOTAL SAVINGS 1.50",
        "Visa DECLINED / DECLINED / TEA 4.00 / JAM 5.00 / TOTAL 9.00 / CASH 10.00 / CHANGE 1.00",
        "Milk 3.49 / Bread 2.99 / Total paid: 6.48",
        "Checkout 4 / Milk 3.49 / Bread 2.99 / Total 6.48",
        "Hill Inn / Check out / 10 May 2026 / Room 178.00 / Total £178.00 / Paid in full",
        "FACTURE N° 88 / Suivant devis n° 45 / Pose 110,00 / TVA 11,00 / Total TTC 121,00",
        "Subject: Your order / Tea £4.00 / Jam £5.00 / Total £9.00 / Shop now / Unsubscribe",
        "BROT 3,00 / LEERGUTBON -0,75 / SUMME 2,25",
        "MAITO 1,20 / LEIPÄ 2,50 / JUUSTO 4,10 / YHTEENSÄ 7,80",
        "Welcome to Hill Farm / Cashier: Jo / MILK 1.20 A / SOAP 2.50 B / EGGS 2.10 A",
    ],
)
def test_even_a_scrap_of_a_receipt_is_recognised(rows):
    assert is_receipt(rows)


OTHER_PAPER = {
    "nothing": "",
    "shelf labels": "BIN BAGS / 3.59 / SAVE 2.00 / FOIL 6.99 / 0.35 per m",
    "menu": "Cafe Rosa / Soup 5.50 / Salad 7.00 / Pie 9.50 / Cake 4.00 / Thank you",
    "menu with a chance sum": "Menu / Tea 2.00 / Cake 3.00 / Soup 5.00 / Pie 10.00 / Stew 9.50",
    "nutrition label": "Per 100g / Total Fat 1.50 g / Total sugars 4.25g / Salt 0.10 g",
    "shop app": "My basket / Milk £1.20 / Eggs £2.10 / Subtotal £3.30 / Total £3.30 / Place order",
    "checkout": "Milk £1.20 / Eggs £2.10 / Total £3.30 / Checkout",
    "bank statement": "01 May GROCER 12.00 / 02 May RAIL 8.50 / 04 May RENT 700.00 / Total 720.50",
    "banking app": "Current account / Balance £1,204.10 / Grocer -12.00 / Rail -8.50",
    "declined card": "Hill Farm / SALE / TOTAL £23.50 / ** DECLINED **",
    "cash machine": "CASH MACHINE RECEIPT / WITHDRAWAL £100.00 / TOTAL £100.00",
    "advert": "Dinner for less! / Turkey £9.99 / Sprouts £0.15 / Total £10.14 / Shop now",
    "deposit voucher": "Leergutbon / 12 x Einweg 0,25 3,00 / Summe EUR 3,00",
    "letter": "Dear Ms Hill, / The total cost of the repair will be about £120.00 if you agree.",
    "note": "ask Sam about the total, I think it was 45.20",
    "chat": "3/14/26, 6:05 PM - A: here it is / TEA 4.00 / JAM 5.00 / TOTAL 9.00",
    "iPhone chat": "[14/03/2026, 18:05:00] A: total 12.50 / [14/03/2026, 18:06:00] B: paid 12.50",
    "chat screenshot": "Sam / dinner was great  18:02 / Total 45.20 / 18:03 / thanks!  18:05",
    "scores": "Round one  12 / Round two  30 / Round three  8 / Total  50",
    "long log": "Total 1.00\n" * 50_000,
}


@pytest.mark.parametrize("name", OTHER_PAPER)
def test_other_things_with_prices_are_not_receipts(name):
    assert not is_receipt(OTHER_PAPER[name])

import datetime

import pytest

from tests.receipts.parsing.paper import read

BASKET = "TEA 4.00 / JAM 5.00 / TOTAL 9.00"


@pytest.mark.parametrize(
    ("rows", "locale", "date"),
    [
        ("04/05/2026", "en_GB", "2026-05-04"),
        ("04/05/2026", "en_US", "2026-04-05"),
        ("04/05/2026 / CASH £9.00", "en_US", "2026-05-04"),
        ("Dover, NH 03820 / 04/05/2026", "en_GB", "2026-04-05"),
        ("04/05/2026 / Returns until 05/30/2026", "en_GB", "2026-04-05"),
        ("04.05.26", "en_US", "2026-05-04"),
        ("04/05/2026", "sv_SE", "2026-05-04"),
        ("05/12/2026", "en_GB", "2026-05-12"),
        ("2026-05-04T09:30:00", "en_US", "2026-05-04"),
        ("May 4th, 2026", "en_GB", "2026-05-04"),
        ("Ju119'25", "en_GB", "2025-07-19"),
        ("26/05/04 13:22", "en_CA", "2026-05-04"),
        ("05/04/26", "en_CA", "2026-05-04"),
        ("Mon May 4 14:03:11 2026", "en_US", "2026-05-04"),
        ("04MAY26", "en_US", "2026-05-04"),
        ("-3 CLOSED 23 Nov 25 12:19:48--", "en_US", "2025-11-23"),
        ("4 de marzo de 2026", "en_US", "2026-03-04"),
        ("4. Ma\N{COMBINING DIAERESIS}rz 2026", "en_US", "2026-03-04"),
        ("4 kwietnia 2026", "en_US", "2026-04-04"),
        ("04/05/202614:30", "en_GB", "2026-05-04"),
        ("Date: 2026-05-09 / Ordered on 4 May 2026", "en_GB", "2026-05-04"),
        ("Date: 2026-05-09 / Our terms changed on 01/03/2024", "en_GB", "2026-05-09"),
        ("Date: 2026-05-09 / Outward: 19 May 2026 09:03", "en_GB", "2026-05-09"),
        ("Date: 2026-05-09 / Forwarded / Date: 2 March 2026 10:00", "en_GB", "2026-03-02"),
        ("Valid until 20/05/2026", "en_GB", "None"),
        ("31/02/2026", "en_GB", "None"),
        ("Tel 01.23.45.67.89", "fr_FR", "None"),
    ],
)
def test_the_receipt_decides_its_date_and_the_locale_breaks_ties(rows, locale, date):
    assert str(read(f"{rows} / {BASKET}", locale).date) == date


def test_opening_hours_are_not_the_time_of_purchase():
    reading = read(f"Open 8:00 - 21:00 / {BASKET} / 04/05/2026 / 6:05\N{NARROW NO-BREAK SPACE}PM")
    assert reading.time == datetime.time(18, 5)


@pytest.mark.parametrize(
    ("rows", "locale", "currency"),
    [
        ("TOTAL 9.00", "en_GB", "GBP"),
        ("TOTAL 9.00", "en", None),
        ("TOTAL 9,00 €", "en_US", "EUR"),
        ("TOTAL EUR 9.00", "en_US", "EUR"),
        ("TOTAL USD 9.00", "de_DE", "USD"),
        ("TOTAL CHF 1'269.00", "en_GB", "CHF"),
        ("Summe EUR 13,00 / Transaction GBP 11.72 / I chose to pay GBP 11.72", "en_GB", "EUR"),
        ("TOTAL $9.00", "de_DE", "USD"),
        ("TOTAL $9.00", "en_AU", "AUD"),
        ("Ottawa ON K1A 0B1 / TOTAL $9.00", "en_US", "CAD"),
        ("SUMME 9,00 / Rückgeld 1,00", "en_US", "EUR"),
        ("SUMME 9,00 / Rückgeld 1,00", "de_CH", "CHF"),
        ("CAT NIP 4.00 / CAD FLAKE 5.00 / TOTAL 9.00", "en_GB", "GBP"),
    ],
)
def test_the_receipt_decides_its_currency_and_the_locale_breaks_ties(rows, locale, currency):
    assert read(rows, locale).currency == currency


@pytest.mark.parametrize(
    ("top", "merchant"),
    [
        ("Hill Farm Shop / 3 Mill Road", "Hill Farm Shop"),
        ("*** RECEIPT *** / Hill Farm Shop Ltd.", "Hill Farm Shop"),
        ("Welcome to / Hill Farm Shop", "Hill Farm Shop"),
        ("Welcome to Hill Farm Shop #204", "Hill Farm Shop"),
        ("W.H. Hill", "W.H. Hill"),
        ("Store: Hill Farm", "Hill Farm"),
        ("Hill Farm / Store: Reading", "Hill Farm"),
        ("Hill Farm 04/05/2026", "Hill Farm"),
        ("B&Q / Reading", "B&Q"),
        ("Hill's Oxford Road / Reading RG30 1AB / Pump 4", "Hill's Oxford Road"),
        ("hill farm / RETOURE", "hill farm"),
        ("WAL*MART SUPERCENTER", "Walmart"),
        ("LDL / Am Anger 2", "Lidl"),
        ("Hill Farm Shop / Penny Lane", "Hill Farm Shop"),
        ("Penny Farthing Books / 3 Mill Road", "Penny Farthing Books"),
        ("From: Hill Farm <till@hill.example> / Subject: Receipt", "Hill Farm"),
        ("=SUM(A1)", "=SUM(A1)"),
        ("<b>x</b>", "<b>x</b>"),
        ("04/05/2026", None),
    ],
)
def test_the_merchant_is_the_name_that_a_household_knows(top, merchant):
    assert read(f"{top} / {BASKET}").merchant == merchant


@pytest.mark.parametrize(
    ("rows", "meal"),
    [
        (f"The Anchor / Table 4 / {BASKET}", True),
        (f"Trattoria Rosa / {BASKET}", True),
        ("The Anchor / SOUP 8.00 / Service charge 1.00 / TOTAL 9.00", True),
        (f"Hill Farm / 12 Table Mesa Dr / 04/05/2026 / {BASKET}", False),
        ("PG TIPS 4.00 / Q-TIPS 5.00 / TOTAL 9.00", False),
        ("COFFEE 4.00 / PIZZA 5.00 / TOTAL 9.00", False),
        (f"Hill Farm Shop / {BASKET} / Why not try our cafe?", False),
        ("Hill Farm Shop / 3 Mill Road / TABLE SALT 1.00 / PIZZA 3.00 / TOTAL 4.00", False),
    ],
)
def test_a_meal_is_told_from_groceries(rows, meal):
    assert read(rows).is_meal is meal


@pytest.mark.parametrize(
    ("row", "number"),
    [("Receipt No: A-1042", "A-1042"), ("Bon-Nr.:2399", "2399"), ("Receipt 04/05/2026", "")],
)
def test_the_number_is_read_where_it_is_labelled(row, number):
    assert read(f"{row} / {BASKET}").number == number

"""Made-up receipts in the manner of each country's tills, read in a household from elsewhere."""

import unicodedata
from pathlib import Path

import pytest

from receipts.parsing.recognise import fit
from tests.receipts.parsing.paper import read, text

PRINTED = Path(__file__).parent / "printed"

# Merchant, total and tax; then each line as "name, amount, kind or quantity".
EXPECTED = {
    "email": (
        "Greenbox Grocers: 19.14 GBP, tax None",
        (
            "Sourdough loaf 3.20 x1 | Free range eggs 5.50 x2 | Oat drink 1L 5.85 x3 | "
            "Delivery 4.59 fee"
        ),
    ),
    "france": (
        "Intermarché: 17.91 EUR, tax 1.92",
        (
            "BEURRE DOUX 250G 2.45 | YAOURT NATURE 3.58 x2 | Remise immédiate -0.90 discount | "
            "TOMATES GRAPPE 2.23 x0.745kg | CARTE NOIRE MOULU 4.15 | LESSIVE 1,35L 7.90 | "
            "Bon de réduction -1.50 voucher"
        ),
    ),
    "germany": (
        "Frischemarkt Lindner: 7.08 EUR, tax 0.56",
        (
            "Vollkornbrot 2.49 | Joghurt Natur 2.37 x3 | Preisvorteil -0.30 discount | "
            "Mineralwasser 1.74 x6 | Pfand 1.50 deposit x6 | Tomaten 1.53 x0.512kg | "
            "Leergut -2.25 deposit"
        ),
    ),
    "italy": (
        "SUPERMERCATI BELLAVALLE: 10.18 EUR, tax 1.02",
        (
            "PASTA PENNE 500G 1.78 x2 | MOZZARELLA 2.49 | Sconto 20% -0.50 discount | "
            "CARTA IGIENICA 3.29 | PROSCIUTTO COTTO 3.12"
        ),
    ),
    "netherlands": (
        "Albert Heijn: 10.44 EUR, tax 0.84",
        (
            "HALFVOLLE MELK 1.29 x1 | PINDAKAAS 5.70 x2 | BROCCOLI 2.44 x0.612kg | "
            "COLA 1,5L 2.19 x1 | STATIEGELD 0.25 deposit | BONUS PINDAKAAS -1.43 discount"
        ),
    ),
    "poland": (
        "Biedronka: 21.85 PLN, tax 1.81",
        (
            "Mleko UHT 3,2% 1l 6.98 x2 | Masło Extra 200g 7.99 x1 | Rabat -2.00 discount | "
            "Jabłka luz 3.39 x0.850 | Płyn do naczyń 5.49 x1"
        ),
    ),
    "portugal": (
        "Pingo Doce: 8.71 EUR, tax 0.75",
        (
            "ARROZ AGULHA 1KG 1.39 | ATUM POSTA 3.57 x3 | MAÇÃ GALA 2.36 x1.250 | "
            "SUMO LARANJA 1L 1.99 | TOTAL POUPANÇA -0.60 discount"
        ),
    ),
    "spain": (
        "Mercadona: 15.93 EUR, tax 0.81",
        (
            "PAN DE MOLDE 1.35 x1 | LECHE ENTERA 5.82 x6 | ACEITE OLIVA 0,4 4.95 x1 | "
            "PLATANO 2.36 x1.124kg | GEL DE BAÑO 1.45 x1"
        ),
    ),
    "uk-discounter": (
        "Aldi: 10.92 GBP, tax 0.25",
        (
            "CHEDDAR MATURE 400G 2.79 | CHOPPED TOMATOES 1.70 x2 | CAD DAIRY MILK 1.50 | "
            "CARROTS LOOSE 0.39 x0.600kg | NEW ZEALAND LAMB 6.49 | 30% off -1.95 discount"
        ),
    ),
    "uk-supermarket": (
        "Tesco: 13.51 GBP, tax None",
        (
            "Semi Skimmed Milk 2.272L 1.65 x1 | Greek Style Yogurt 500g 2.30 x2 | "
            "Bananas Loose 0.76 x0.844kg | Colgate Total Toothpaste 75ml 3.50 x1 | "
            "Birthday Card 1.75 x1 | Chicken Breast Fillets 650g 4.85 x1 | Savings -1.30 discount"
        ),
    ),
    "us-loyalty": (
        "Fresh Acre Foods: 16.43 USD, tax 0.42",
        (
            "ORG BABY SPINACH 3.99 | LG EGGS 12CT 2.79 | RED GRAPES 4.03 x1.62lb | "
            "COLA 2L 5.00 x2 | CRV 0.20 deposit"
        ),
    ),
    "us-restaurant": (
        "The Copper Kettle: 52.82 USD, tax 3.32",
        "Iced Tea 7.00 x2 | Fish Tacos 16.50 x1 | Tri Tip Sandwich 18.00 x1 | Tip 8.00 tip",
    ),
    "us-superstore": (
        "Walmart: 25.05 USD, tax 0.65",
        (
            "GV 2% MILK 3.12 | BANANAS 1.34 x2.31lb | PAPER TOWELS 8.97 | YOGURT 2.56 x4 | "
            "ROUND STEAK 9.41 | COUPON 37000 -1.00 voucher"
        ),
    ),
}
each_receipt = pytest.mark.parametrize("name", EXPECTED)


def printed(name):
    return (PRINTED / f"{name}.txt").read_text(encoding="utf-8")


def described(line):
    kind = "" if line.kind == "item" else f" {line.kind}"
    quantity = f" x{line.quantity}{line.unit}" if line.quantity else ""
    return f"{line.text} {line.amount}{kind}{quantity}"


@each_receipt
def test_a_receipt_from_abroad_is_read_in_full(name):
    american = name.startswith("us-")
    reading = read(printed(name), "en_GB" if american else "en_US")
    heading, lines = EXPECTED[name]
    assert f"{reading.merchant}: {reading.total} {reading.currency}, tax {reading.tax}" == heading
    assert [described(line) for line in reading.lines] == lines.split(" | ")
    assert str(reading.date) == ("2026-04-05" if american else "2026-05-04")
    assert reading.verified
    assert reading.is_meal is (name == "us-restaurant")
    assert fit(text(printed(name))).confidence >= 0.6


@each_receipt
def test_the_way_a_file_was_saved_changes_nothing(name):
    untidy = unicodedata.normalize("NFD", printed(name))
    untidy = untidy.replace(" ", "\N{NO-BREAK SPACE}").replace("\n", " \r\n\r\n")
    assert read(untidy) == read(printed(name))

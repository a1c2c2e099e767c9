"""Receipts as text, in which " / " starts a new row."""

import datetime

from inbox.reading.content import Content, Medium
from receipts.parsing.parse import read_receipt

TODAY = datetime.date(2026, 6, 1)


def text(rows):
    return Content(Medium.TEXT, rows.replace(" / ", "\n"))


def read(rows, locale="en_GB"):
    return read_receipt(text(rows), locale=locale, today=TODAY)


def money(reading):
    return str(reading.total), reading.verified


def lines(reading):
    return [(line.text, str(line.amount), line.kind) for line in reading.lines]

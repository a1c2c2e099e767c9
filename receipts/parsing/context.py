"""Reads a whole receipt as entries, settling what no row can tell by itself."""

import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from inbox.reading.content import Content, Medium
from receipts.parsing.entries import Entry, Role, entries_in, read_entry
from receipts.parsing.figures import prints_cents, tidy
from receipts.parsing.vocabulary import Sense

# Bounds on the work that any text can cause. No real receipt reaches them.
MOST_ROWS = 1_500
MOST_CHARACTERS = 40_000
LONGEST_ROW = 240
# How far, as a part of the print's width, an amount may end short of its neighbours.
COLUMN_TOLERANCE = 0.12

_SIGNED = re.compile(r"[$£€] ?\d")


@dataclass(frozen=True)
class TidyRow:
    """Plain text has no geometry, so all its rows end at the same place and are equally tall."""

    text: str
    right: float = 1.0
    height: float = 1.0


def tidy_rows(content: Content) -> list[TidyRow]:
    rows, room = [], MOST_CHARACTERS
    for row in islice(_raw_rows(content), MOST_ROWS):
        text = tidy(row.text[: 10 * LONGEST_ROW])[:LONGEST_ROW]
        room -= len(text)
        if room < 0:
            break
        if text:
            rows.append(replace(row, text=text))
    return rows


def read_entries(content: Content) -> list[Entry]:
    rows = tidy_rows(content)
    whole = not prints_cents([row.text for row in rows])
    placed = [(entry, row.right) for row in rows for entry in entries_in(row.text, whole=whole)]
    entries = _with_roles_settled(_rejoined(_marked_astray(placed[:MOST_ROWS]), whole))
    by_ocr = content.medium in (Medium.PICTURE, Medium.PDF)
    return _with_lost_signs(entries) if by_ocr else entries


def _raw_rows(content: Content) -> Iterator[TidyRow]:
    printed = [row for row in content.rows if row.cells]
    if not printed:
        lines = content.text[: 10 * MOST_CHARACTERS].splitlines()
        return (TidyRow(line) for line in lines if line.strip())
    left = min(row.cells[0].left for row in printed)
    width = max(row.cells[-1].right for row in printed) - left or 1
    return (TidyRow(row.text, row.cells[-1].right / width, row.height) for row in printed)


def _marked_astray(placed: Sequence[tuple[Entry, float]]) -> list[Entry]:
    entries = [entry for entry, _ in placed]
    priced = [(index, right) for index, (entry, right) in enumerate(placed) if entry.figure]
    for n, (index, right) in enumerate(priced):
        column = statistics.median_high(edge for _, edge in priced[max(0, n - 3) : n + 4])
        if right < column - COLUMN_TOLERANCE:
            entries[index] = replace(entries[index], astray=True)
    return entries


def _rejoined(entries: Sequence[Entry], whole: bool) -> list[Entry]:
    """Joins a label such as TOTAL to an amount that stands alone on the row below, or above."""
    joined = dict(enumerate(entries))
    for step in (1, -1):
        for index, entry in list(joined.items()):
            other = joined.get(index + step)
            if other and _is_bare_label(entry) and _is_bare_amount(other):
                joined[index] = read_entry(f"{entry.text}  {other.text}", whole=whole)
                del joined[index + step]
    return list(joined.values())


def _is_bare_label(entry: Entry) -> bool:
    heading = entry.says(Sense.COLUMN)
    return entry.role is not Role.ITEM and entry.label.plain and not (entry.figures or heading)


def _is_bare_amount(entry: Entry) -> bool:
    return len(entry.figures) == 1 and not (entry.named or entry.rate or entry.label.senses)


def _with_roles_settled(entries: Sequence[Entry]) -> list[Entry]:
    total = max((entry.size for entry in entries if entry.role is Role.TOTAL), default=None)
    settled: list[Entry] = []
    summed = paid = False
    for entry in entries:
        entry = replace(entry, role=_in_context(entry, total, paid))
        # Change follows a payment, whatever OCR has made of that payment's label.
        unpaid_change = summed and not paid and entry.plainly(Role.CHANGE)
        if unpaid_change and settled[-1].role is Role.ITEM and settled[-1].size > entry.size > 0:
            settled[-1] = replace(settled[-1], role=Role.PAYMENT)
        summed = summed or entry.plainly(Role.TOTAL)
        paid = paid or (entry.plainly(Role.PAYMENT) and entry.size > 0)
        settled.append(entry)
    return settled


def _in_context(entry: Entry, total: Decimal | None, paid: bool) -> Role:
    """Some labels mean different things according to their place or their amount."""
    match entry.role:
        case Role.TOTAL if total and entry.says(Sense.TAX) and entry.size < total / 3:
            return Role.TAX  # "Total includes VAT 1.60"
        case Role.TAX if total and entry.says(Sense.TOTAL) and entry.size >= total:
            return Role.SUBTOTAL
        case Role.SUBTOTAL if entry.says(Sense.BALANCE):
            return Role.CHANGE if paid else Role.TOTAL
        case Role.ROUNDING if total and entry.label.plain and entry.size > total / 2 >= 1:
            return Role.TOTAL  # The total once more, after rounding.
        case Role.NOTE if entry.negative:
            return Role.DISCOUNT  # "Member price -1.00"
        case Role.TAX if entry.negative and not entry.label.plain:
            return Role.DISCOUNT  # "VAT cut -0.20"
    return entry.role


def _with_lost_signs(entries: Sequence[Entry]) -> list[Entry]:
    """In small print, OCR reads $8.03 as 88.03 and €53.20 as 653.20."""
    figures = [(entry, entry.figure) for entry in entries if entry.figure and entry.clear]
    signed = [entry for entry, figure in figures if _SIGNED.search(entry.text, figure.start)]
    if len(signed) < max(2, 0.4 * len(figures)):
        return list(entries)
    summary = {entry.amount for entry in signed[-4:] if entry.role is not Role.CHANGE}
    return [entry if entry in signed else _as_if_signed(entry, summary) for entry in entries]


def _as_if_signed(entry: Entry, summary: set[Decimal | None]) -> Entry:
    if not entry.figure or entry.figure.value < 10:
        return entry
    rest = Decimal(str(entry.figure.value)[1:])
    if entry.is_sum and rest and rest in summary and entry.amount not in summary:
        return replace(entry, figure=replace(entry.figure, value=rest))
    return replace(entry, if_signed=rest)

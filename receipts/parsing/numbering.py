"""Finds the number that the till gave to this receipt."""

import re
from collections.abc import Iterator, Sequence

from receipts.parsing.dates import starts_with_date
from receipts.parsing.vocabulary import Sense, hints

_NUMBER = re.compile(r"[ .:#°º-]*([A-Z]{0,4}[ -]?\d[\w/-]{1,34})(?![.,:]\d|\w)")


def find_number(rows: Sequence[str]) -> str:
    numbers = (number for row in rows for number in _labelled_numbers(row))
    return next((number for number in numbers if not starts_with_date(number)), "")


def _labelled_numbers(row: str) -> Iterator[str]:
    marks = [hint for hint in hints(row) if hint.sense is Sense.NUMBER_MARK]
    for label in (hint for hint in hints(row) if hint.sense is Sense.NUMBER):
        end = next((mark.end for mark in marks if 0 <= mark.start - label.end < 3), label.end)
        if found := _NUMBER.match(row, end):
            yield found[1].strip()

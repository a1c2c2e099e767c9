"""Whether two expenses are one purchase, photographed twice."""

from datetime import timedelta
from decimal import Decimal

from rapidfuzz import fuzz, utils

from inbox.reading.content import Medium
from receipts.models import Expense

# How long a receipt may lie about before the second person photographs it without its date.
UNDATED_WITHIN = timedelta(days=7)


def find_twin(expense: Expense) -> Expense | None:
    if expense.total is None or expense.kept_apart or expense.document_id is None:
        return None
    near = (expense.date - UNDATED_WITHIN, expense.date + UNDATED_WITHIN)
    others = Expense.objects.counted().filter(date__range=near, currency=expense.currency)
    others = others.exclude(pk=expense.pk).exclude(document=None).order_by("pk")
    # One that a person kept apart can still be photographed again later.
    others = others.exclude(kept_apart=True, pk__gt=expense.pk)
    return next((other for other in others if _are_one(expense, other)), None)


def is_edit_of(new: Expense, old: Expense) -> bool:
    """Whether someone changed a typed receipt in the inbox, and did not reuse it for the next."""
    file, before = new.document, old.document
    if not (file and before and file.medium == before.medium == Medium.TEXT):
        return False
    return (
        (new.date, new.time, new.number) == (old.date, old.time, old.number)
        and file.copies.filter(path=before.name).exists()
        and not (before.uploaded_by_id or before.copies.exists())
        and fuzz.ratio(_words(new), _words(old)) >= 75
    )


def _are_one(one: Expense, other: Expense) -> bool:
    if is_edit_of(one, other):
        return True
    if one.date != other.date and one.date_is_a_guess == other.date_is_a_guess:
        return False
    numbered = bool(one.number and other.number)
    if one.time and other.time:
        if (one.time.hour, one.time.minute) != (other.time.hour, other.time.minute):
            return False
        if one.total != other.total:  # The same minute at the same shop, and one misread.
            return one.verified != other.verified and _same_shop(one, other)
        return not (numbered and one.number != other.number and _is_next(one.number, other.number))
    if one.total != other.total:
        return False
    if numbered:
        return one.number == other.number
    return _same_shop(one, other) and _amounts(one) == _amounts(other)


def _is_next(number: str, other: str) -> bool:
    """Two in one minute have numbers that differ at the end. Elsewhere it is the OCR."""
    return len(number) == len(other) and number[:-2] == other[:-2]


def _same_shop(one: Expense, other: Expense) -> bool:
    names = one.read_merchant, other.read_merchant
    return not all(names) or fuzz.partial_ratio(*names, processor=utils.default_process) >= 75


def _words(expense: Expense) -> str:
    return " ".join([expense.read_merchant, *expense.lines.values_list("read_text", flat=True)])


def _amounts(expense: Expense) -> list[Decimal]:
    return sorted(expense.lines.filter(removed=False).values_list("amount", flat=True))

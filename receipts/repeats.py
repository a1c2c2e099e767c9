"""Whether two expenses are one purchase: photographed twice, mailed twice, or bill and slip."""

from datetime import datetime, timedelta
from decimal import Decimal

from rapidfuzz import fuzz, utils

from inbox.reading.content import Medium
from receipts.models import Expense
from receipts.parsing.reading import LineKind

# How long a receipt may lie about before the second person photographs it without its date.
UNDATED_WITHIN = timedelta(days=7)
SLIP_WITHIN = timedelta(minutes=5)
PAID_WITHIN = timedelta(hours=1)


def find_twin(expense: Expense) -> Expense | None:
    if expense.total is None or expense.kept_apart or expense.document_id is None:
        return None
    near = (expense.date - UNDATED_WITHIN, expense.date + UNDATED_WITHIN)
    others = Expense.objects.counted().filter(date__range=near, currency=expense.currency)
    others = others.exclude(pk=expense.pk).exclude(document=None).order_by("pk")
    # One that a person kept apart can still be photographed again later.
    others = others.exclude(kept_apart=True, pk__gt=expense.pk).select_related("document")
    return next((other for other in others if _are_one(expense, other)), None)


def counts_instead(expense: Expense, twin: Expense) -> bool:
    """Whether this is the better account of a purchase than the twin, which counts so far."""
    if twin.corrected or _adds_a_tip(twin, expense):
        return False
    is_surer = expense.verified and twin.is_in_doubt
    return is_surer or _is_edit_of(expense, twin) or _adds_a_tip(expense, twin)


def _are_one(one: Expense, other: Expense) -> bool:
    is_one_order = one.number and (one.number, one.total) == (other.number, other.total)
    if is_one_order and _both_are(Medium.EMAIL, one, other):  # Ordered, and sent days later.
        return _same_shop(one, other)
    if one.date != other.date and one.date_is_a_guess == other.date_is_a_guess:
        return False
    return (
        _is_edit_of(one, other)
        or _adds_a_tip(one, other)
        or _adds_a_tip(other, one)
        or (_by_their_times(one, other) if one.time and other.time else _untimed(one, other))
    )


def _by_their_times(one: Expense, other: Expense) -> bool:
    gap = _gap(one, other)
    if one.total != other.total:  # The same minute at the same shop, and one misread.
        return not gap and one.verified != other.verified and _same_shop(one, other)
    if gap:
        is_a_slip = one.lines.exists() != other.lines.exists()
        return gap <= SLIP_WITHIN and is_a_slip and _same_shop(one, other)
    is_other_basket = one.verified and other.verified and _amounts(one) != _amounts(other)
    if is_other_basket and not _same_shop(one, other):
        return False
    return not _is_next(one.number, other.number)


def _untimed(one: Expense, other: Expense) -> bool:
    if one.total != other.total:
        return False
    if one.number and other.number:
        return one.number == other.number
    files = one.document, other.document
    # A mail is taken when it was sent. Only two mails compare so: paper is photographed later.
    if _both_are(Medium.EMAIL, one, other) and not (one.time or other.time):
        sent = sorted(file.taken_at for file in files if file)
        if sent[1] - sent[0] > SLIP_WITHIN:
            return False
    return _same_shop(one, other) and _amounts(one) == _amounts(other)


def _is_edit_of(new: Expense, old: Expense) -> bool:
    """Whether someone changed a typed receipt in the inbox, and did not reuse it for the next."""
    file, before = new.document, old.document
    if not (file and before and _both_are(Medium.TEXT, new, old)):
        return False
    return (
        (new.date, new.time, new.number) == (old.date, old.time, old.number)
        and file.copies.filter(path=before.name).exists()
        and not (before.uploaded_by_id or before.copies.exists())
        and fuzz.ratio(_words(new), _words(old)) >= 75
    )


def _adds_a_tip(paid: Expense, bill: Expense) -> bool:
    if paid.total is None or bill.total is None or paid.total <= bill.total:
        return False
    if _gap(paid, bill) > PAID_WITHIN or not _same_shop(paid, bill):
        return False
    return paid.lines.filter(kind=LineKind.TIP, amount=paid.total - bill.total).exists()


def _gap(one: Expense, other: Expense) -> timedelta:
    """In whole minutes, and none where a time is missing."""
    if not (one.time and other.time):
        return timedelta()
    first, second = (
        datetime.combine(one.date, t.replace(second=0)) for t in (one.time, other.time)
    )
    return abs(first - second)


def _both_are(medium: Medium, *expenses: Expense) -> bool:
    return all(expense.document and expense.document.medium == medium for expense in expenses)


def _is_next(number: str, other: str) -> bool:
    """Two in one minute have numbers that differ at the end. Elsewhere it is the OCR."""
    return number != other and len(number) == len(other) and number[:-2] == other[:-2]


def _same_shop(one: Expense, other: Expense) -> bool:
    names = one.read_merchant, other.read_merchant
    return not all(names) or fuzz.partial_ratio(*names, processor=utils.default_process) >= 75


def _words(expense: Expense) -> str:
    return " ".join([expense.read_merchant, *expense.lines.values_list("read_text", flat=True)])


def _amounts(expense: Expense) -> list[Decimal]:
    return sorted(expense.lines.filter(removed=False).values_list("amount", flat=True))

"""What each entry might do to the bill, and how far-fetched each possibility is.

A doubt of 0 is the natural reading. A clear item is never left out to make a sum work, and no
amount is ever made up.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum

from receipts.parsing.entries import Entry, Role
from receipts.parsing.quantities import find_count
from receipts.parsing.vocabulary import Sense

LARGEST_ROUNDING = Decimal(1)
_COUNT_OR_THOUSANDS = re.compile(r"\d \d{3},\d\d\D*$")  # "1 100,00"

_INITIALS = re.compile(r"[\d ]*[A-Za-z]{1,2}[ -][A-Za-z]")


class Zone(IntEnum):
    """The parts of a receipt, in their order."""

    LINES = 0
    AFTER_SUBTOTAL = 1
    AFTER_TOTAL = 2
    AFTER_PAYMENT = 3


@dataclass(frozen=True)
class Choice:
    """Add `amount` to the bill as a `role`; or, with no role, leave the entry out."""

    doubt: float
    role: Role | None = None
    amount: Decimal = Decimal(0)


@dataclass(frozen=True)
class Place:
    """An entry that has a figure, with its position among all entries."""

    index: int
    entry: Entry
    zone: Zone
    choices: tuple[Choice, ...]


def places_of(entries: Sequence[Entry]) -> list[Place]:
    priced = [(index, entry) for index, entry in enumerate(entries) if entry.figures or entry.rate]
    places = []
    zone = Zone.LINES
    for index, entry in _with_headline_last(priced):
        places.append(Place(index, entry, zone, tuple(_choices(entries, index, zone))))
        zone = max(zone, _zone_after(entry, zone))
    return places


def _with_headline_last(priced: list[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
    """E-mails often announce the total before they list the items."""
    items = [index for index, entry in priced if entry.role is Role.ITEM and entry.clear]
    if not items:
        return priced
    totals = [(index, entry) for index, entry in priced if entry.plainly(Role.TOTAL)]
    headline = [(index, entry) for index, entry in totals if index < items[0]]
    if len(headline) != 1 or (len(items) == 1 and len(totals) == 1):
        return priced
    return [pair for pair in priced if pair not in headline] + headline


def _zone_after(entry: Entry, zone: Zone) -> Zone:
    if not entry.clear or not entry.amount:
        return zone
    if entry.role in (Role.PAYMENT, Role.CHANGE) and zone >= Zone.AFTER_TOTAL:
        return Zone.AFTER_PAYMENT
    if entry.plainly(Role.CHANGE):
        return Zone.AFTER_PAYMENT
    if entry.plainly(Role.TOTAL):
        return Zone.AFTER_TOTAL
    return Zone.AFTER_SUBTOTAL if entry.is_sum and not entry.label.strange_words else zone


def _choices(entries: Sequence[Entry], index: int, zone: Zone) -> list[Choice]:
    entry = entries[index]
    if entry.figure is None:
        return _for_rate(entry) if zone < Zone.AFTER_TOTAL else [Choice(0)]
    if zone is Zone.AFTER_PAYMENT and entry.role not in (Role.TIP, Role.ROUNDING):
        return [Choice(0)]
    amount = entry.figure.value
    if entry.role is Role.ITEM:
        choices = _for_item(entries, index, amount, zone)
    elif zone is Zone.LINES and _is_likelier_a_name(entry):
        labelled = [replace(c, doubt=c.doubt + 0.5) for c in _as_labelled(entry, amount, zone)]
        choices = _for_item(entries, index, amount, zone) + labelled
    else:
        choices = _for_label(entry, amount, zone)
    if entry.if_signed:
        charges = [choice.role for choice in choices if choice.role and choice.amount == amount]
        choices += [Choice(1.5, role, entry.if_signed) for role in charges[:1]]
    if entry.figure.smudged:
        return [Choice(0), *(Choice(c.doubt + 1, c.role, c.amount) for c in choices if c.role)]
    return choices


def _for_rate(entry: Entry) -> list[Choice]:
    """`2 x 0.69` usually explains a neighbour, but may be all that a line prints."""
    amounts = [entry.rate.cost] if entry.rate else []
    amounts += [figure.value for figure in entry.figures[-1:]]
    doubt = 0.3 if entry.named else 1.5
    role = Role.DEPOSIT if entry.role is Role.DEPOSIT else Role.ITEM
    return [Choice(0), *(Choice(doubt, role, amount) for amount in amounts if amount)]


def _for_item(entries: Sequence[Entry], index: int, amount: Decimal, zone: Zone) -> list[Choice]:
    entry = entries[index]
    if zone is Zone.AFTER_TOTAL:
        return [Choice(0), Choice(1, Role.ITEM, amount)]
    choices = [Choice(0, Role.ITEM, amount)]
    if entry.astray or entry.negative or zone is Zone.AFTER_SUBTOTAL:
        choices.append(Choice(0.6))
    elif not entry.named:
        nearby = entries[max(0, index - 1) : index + 2]
        if not any(other.named and not other.figure for other in nearby):
            choices.append(Choice(0.5))
        elif len(entry.figures) == 1:  # Perhaps the price of one, under the item's name.
            choices.append(Choice(1.5))
    others = [other for other in _other_amounts(entry, amount) if other != amount]
    return choices + [Choice(1.5, Role.ITEM, other) for other in others[-2:]]


def _other_amounts(entry: Entry, amount: Decimal) -> Iterator[Decimal]:
    """What else on an item's row may be its cost."""
    yield from (figure.value for figure in entry.figures)
    if entry.rate and entry.rate.cost:
        yield entry.rate.cost.copy_sign(amount)
    elif len(entry.figures) == 1 and (count := find_count(entry.text)) and count.count:
        yield amount * count.count  # Some print only the price of one.
    if _COUNT_OR_THOUSANDS.search(entry.text):
        yield amount % 1000


def _for_label(entry: Entry, amount: Decimal, zone: Zone) -> list[Choice]:
    choices = _as_labelled(entry, amount, zone)
    if zone >= Zone.AFTER_TOTAL or entry.role is Role.DEPOSIT:
        return choices
    if not entry.label.plain:
        return [*choices, Choice(1, Role.ITEM, amount)]
    if entry.role is Role.PAYMENT and zone is Zone.LINES:  # A gift card may be what was bought.
        return [*choices, Choice(2, Role.ITEM, amount)]
    return choices


def _is_likelier_a_name(entry: Entry) -> bool:
    """People buy "Colgate Total toothpaste", "birthday card", "round steak" and "Q-Tips"."""
    label = entry.label
    if entry.role is Role.TIP and _INITIALS.match(entry.text):
        return True
    if label.plain or entry.negative or entry.astray or entry.role is Role.DEPOSIT:
        return False
    if entry.role in (Role.SAVING, Role.VOUCHER):
        return label.guessed
    if entry.is_sum or entry.role in (Role.TAX, Role.NOTE) or "%" in entry.text:
        return label.strange_words + label.guessed > 1
    return True


def _as_labelled(entry: Entry, amount: Decimal, zone: Zone) -> list[Choice]:
    role, size = entry.role, abs(amount)
    # What follows a total mostly comments on it.
    counted, left_out = (0.3, 0.0) if zone >= Zone.AFTER_TOTAL else (0.0, 0.6)
    match role:
        case Role.DISCOUNT | Role.VOUCHER | Role.SAVING:
            if entry.says(Sense.TOTAL) or (role is Role.SAVING and amount > 0):
                counted, left_out = 0.4, 0.0
            as_refunded = [Choice(2, role, size)] if amount > 0 else []
            return [Choice(counted, role, -size), Choice(left_out), *as_refunded]
        case Role.DEPOSIT:
            return [Choice(counted, role, amount), Choice(1, role, -amount), Choice(2 * left_out)]
        case Role.TIP if "%" in entry.text and zone >= Zone.AFTER_TOTAL:
            return [Choice(0)]  # A suggestion.
        case Role.FEE | Role.TIP:
            return [Choice(counted, role, amount), Choice(left_out)]
        case Role.ROUNDING if size < LARGEST_ROUNDING or size % 1 == 0:
            return [Choice(0, role, amount), Choice(0.3, role, -amount), Choice(0.3)]
        case Role.TAX if entry.says(Sense.INCLUDING):
            return [Choice(0), Choice(1, role, amount)]
        case Role.TAX:
            # With no subtotal above it, tax is as likely to be in the prices already.
            return [Choice(counted, role, amount), Choice(0.2 if zone is Zone.LINES else left_out)]
    return [Choice(0)]

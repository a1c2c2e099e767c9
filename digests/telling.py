"""Says each thing once. Facts are compared by key and value; no threshold can do that."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction

from digests.models import Told
from household.models import Device
from inbox.facts import Fact, Life, Section

MOST_QUESTIONS = 3
NEWSWORTHY = (Life.ONCE, Life.UNTIL_DONE)


@dataclass(frozen=True)
class Telling:
    """What to show one audience today, and which of it that audience has not been shown yet."""

    shown: list[Fact]
    untold: list[Fact]

    @property
    def has_news(self) -> bool:
        return any(fact.life in NEWSWORTHY for fact in self.untold)


def compose(facts: Sequence[Fact], device: Device | None, today: date) -> Telling:
    """Each device is an audience of its own: what one person read is still news to the other."""
    rows = Told.objects.filter(device=device).values_list("key", "value", "day")
    told_on = {(key, value): day for key, value, day in rows}
    shown = [
        fact
        for fact in facts
        if not (fact.private and device and not device.is_owner)
        if fact.life in (Life.UNTIL_DONE, Life.ASIDE)
        or told_on.get((fact.key, fact.value), today) >= today
    ]
    # The freshest first, so that three questions that nobody cares for do not hide all others.
    questions = [fact for fact in shown if fact.section == Section.QUESTIONS]
    questions.sort(key=lambda fact: told_on.get((fact.key, fact.value), today), reverse=True)
    shown = [fact for fact in shown if fact not in questions[MOST_QUESTIONS:]]
    untold = [f for f in shown if f.life != Life.ASIDE and (f.key, f.value) not in told_on]
    return Telling(shown, untold)


def mark_told(facts: Sequence[Fact], device: Device | None, today: date) -> None:
    if not facts:
        return
    with transaction.atomic():
        Told.objects.filter(device=device, key__in=[fact.key for fact in facts]).delete()
        Told.objects.bulk_create(
            Told(device=device, key=fact.key, value=fact.value, day=today) for fact in facts
        )


def forget_all_but(offered: Sequence[Fact]) -> None:
    """Milk that has left the list is news when it comes back, and the table stays small."""
    stale = set(Told.objects.values_list("key", flat=True)) - {fact.key for fact in offered}
    if stale:
        Told.objects.filter(key__in=stale).delete()

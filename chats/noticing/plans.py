"""Follows plans through a chat, as they are made, confirmed, moved and called off."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from chats.noticing.clocks import Clock, find_clocks
from chats.noticing.days import Day, find_days
from chats.noticing.notices import Notice, NoticeKind
from chats.noticing.proposals import Proposal, propose, speaks_of_evening
from chats.noticing.speech import Said, Topic, topic_of

# How many plans back a message may refer to, which keeps the work linear.
PLANS_IN_MIND = 30
# For how many messages "it" can mean the plan last spoken of.
MESSAGES_IN_MIND = 12
EVENING = time(19)


@dataclass
class Plan:
    notice: Notice
    topic: Topic
    events: frozenset[str]
    is_in_the_evening: bool
    last_mention: int

    def is_fresh(self, said: Said) -> bool:
        return said.index - self.last_mention <= MESSAGES_IN_MIND

    def is_about(self, events: frozenset[str]) -> bool:
        """The ending is enough, as "das Essen" means the "Abendessen"."""
        return any(a.endswith(b) or b.endswith(a) for a in events for b in self.events)

    def update(self, said: Said, changed: Notice) -> None:
        self.last_mention = said.index
        if changed != self.notice:
            self.notice = replace(changed, cites=(*changed.cites, said.index))


def find_plans(chat: Sequence[Said], locale: str) -> tuple[list[Notice], set[int]]:
    """The plans, and the indexes of all the messages that make, change or confirm one."""
    plans: list[Plan] = []
    about_plans: set[int] = set()
    for said in chat:
        ahead = [
            plan for plan in plans[-PLANS_IN_MIND:] if (plan.notice.day or said.day) >= said.day
        ]
        ahead.sort(key=lambda plan: -plan.last_mention)
        if _changes(said, ahead, locale):
            about_plans.add(said.index)
        elif proposal := propose(said, locale):
            about_plans.add(said.index)
            if not _confirms(said, proposal, ahead):
                plans.append(_new_plan(said, proposal))
    return [plan.notice for plan in plans], about_plans


def _new_plan(said: Said, proposal: Proposal) -> Plan:
    clock = proposal.clock.time if proposal.clock else None
    notice = Notice(NoticeKind.PLAN, proposal.text, (said.index,), proposal.day or said.day, clock)
    topic = topic_of(proposal.text, said.language)
    events = _events(said.text, said)
    appointments = said.language.plans.appointments
    if appointments.search(said.text):
        events |= {appointments.entries[0]}
    return Plan(notice, topic, events, speaks_of_evening(said), said.index)


def _events(text: str, said: Said) -> frozenset[str]:
    found = said.language.plans.events.pattern.findall(text)
    return frozenset(event.casefold().removesuffix("s") for event in found)


def _changes(said: Said, plans: list[Plan], locale: str) -> bool:
    """Applies a move or a cancellation, and tells whether the message was one."""
    words = said.language.plans
    is_move = words.moved.search(said.text)
    is_off = not words.still_on.search(said.text) and any(
        words.cancelled.search(sentence) and not sentence.endswith("?")
        for sentence in said.sentences
    )
    if not (is_move or is_off):
        return False
    days = find_days(said.text, said.language, sent=said.day, locale=locale)
    clocks = find_clocks(said.text, said.language, days)
    plan = _referred_to(said, days, plans)
    if plan is None:
        return is_off and not is_move
    moved = _moved(plan, days, clocks)
    if is_move and (moved.day, moved.time) != (plan.notice.day, plan.notice.time):
        plan.update(said, moved)
        return True
    days_off = find_days(_changing_clause(said), said.language, sent=said.day, locale=locale)
    if is_off and (not days_off or any(_names(day, plan.notice) for day in days_off)):
        plan.update(said, replace(plan.notice, cancelled=True))
    return is_off


def _referred_to(said: Said, days: list[Day], plans: list[Plan]) -> Plan | None:
    """The plan with the same subject, else with the same day, else the one just spoken of.

    While "I cancelled Netflix" is about Netflix, "cancelled, Tom is ill" is about a plan.
    """
    words = said.language.plans
    clause = _changing_clause(said)
    subject = _subject(words.moved.pattern.sub(" ", words.cancelled.pattern.sub(" ", clause)), said)
    events = _events(clause, said) or (frozenset() if subject else _events(said.text, said))
    # "Grandma's visit" is the plan that says only that Grandma is coming.
    who = subject - topic_of(" ".join(events), said.language)

    def is_possible(plan: Plan) -> bool:
        if events and plan.events:
            return plan.is_about(events)
        return (who or subject) <= plan.topic

    def likeness(plan: Plan) -> tuple[bool, int, bool, bool]:
        same_day = any(_names(day, plan.notice) for day in days)
        return plan.is_about(events), len(subject & plan.topic), same_day, plan.is_fresh(said)

    best = max(filter(is_possible, plans), key=likeness, default=None)
    return best if best and any(likeness(best)) else None


def _changing_clause(said: Said) -> str:
    words = said.language.plans
    clauses = re.split(r"[,.!?;] |\n", said.language.conjunctions.pattern.sub("\n", said.text))
    return next((c for c in clauses if words.cancelled.search(c) or words.moved.search(c)), "")


def _names(day: Day, plan: Notice) -> bool:
    if day.is_weekday and plan.day:
        return day.date.weekday() == plan.day.weekday()
    return day.date == plan.day


def _moved(plan: Plan, days: list[Day], clocks: list[Clock]) -> Notice:
    """Of "Sunday instead of Saturday", the new day is the one that the plan does not have."""
    old = plan.notice
    new_days = (_day_near(day, old.day) for day in days if not _names(day, old))
    new_times = (_time_near(clock, plan) for clock in clocks)
    return replace(
        old,
        day=next(new_days, old.day),
        time=next((new for new in new_times if new != old.time), old.time),
        cancelled=False,
    )


def _day_near(day: Day, old: date | None) -> date:
    """A plan for a Saturday next month that moves "to Sunday" stays in next month."""
    weeks = round((old - day.date).days / 7) if day.is_weekday and old else 0
    return day.date + timedelta(weeks=max(0, weeks))


def _time_near(clock: Clock, plan: Plan) -> time:
    """After "7pm" or "dinner", "make it 8" is in the evening too."""
    near = plan.notice.time or (EVENING if plan.is_in_the_evening else None)
    if near is None or not clock.is_guess:
        return clock.time
    hour = clock.time.hour % 12
    return clock.time.replace(hour=min(hour, hour + 12, key=lambda new: abs(new - near.hour)))


def _confirms(said: Said, proposal: Proposal, plans: list[Plan]) -> bool:
    """Whether this repeats a plan. A time that it adds or corrects goes into that plan."""
    events = _events(said.text, said)
    subject = _subject(proposal.text, said)
    for plan in plans:
        known = plan.notice
        same_day = proposal.day == known.day if proposal.day else plan.is_fresh(said)
        if known.cancelled or not same_day:
            continue
        clock = _time_near(proposal.clock, plan) if proposal.clock else known.time
        is_same = plan.is_about(events) if events and plan.events else bool(subject & plan.topic)
        if known.time in (None, clock):
            repeats = is_same or not subject
        else:
            repeats = is_same and subject <= plan.topic
        if repeats:
            plan.update(said, replace(known, time=clock))
            return True
    return False


def _subject(text: str, said: Said) -> Topic:
    return topic_of(said.language.plans.asides.pattern.sub(" ", text), said.language)

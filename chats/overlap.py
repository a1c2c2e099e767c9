"""Knows a chat across exports by its messages, and stores only those that are new."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import TypeVar

from django.db.models import Count, Max, Min
from django.utils import timezone

from chats.exports.transcript import Message as Said
from chats.exports.transcript import Transcript
from chats.models import Chat, Export, Message
from household.wording import count, listed
from inbox.models import Document

# Fewer than this may be one note that was forwarded to two groups.
ENOUGH_OVERLAP = 3
BATCH = 900
T = TypeVar("T")


def fingerprints(messages: Sequence[Said]) -> list[int]:
    """The same for one message in any export, whatever names that phone has for people."""
    seen: Counter[tuple[object, ...]] = Counter()
    prints = []
    for message in messages:
        at = message.sent_at
        # Day and month unordered, since a short export can be read the other way round.
        when = (at.year, *sorted((at.month, at.day)), at.hour, at.minute) if at else message.sender
        identity = (when, message.is_media, " ".join(message.text.split()))
        seen[identity] += 1  # Two "ok"s in one minute are two messages.
        digest = hashlib.blake2b(repr((identity, seen[identity])).encode(), digest_size=8).digest()
        prints.append(int.from_bytes(digest, signed=True))
    return prints


def take_in(document: Document, transcript: Transcript, first_days: int) -> Export:
    """Safe to repeat, so it writes in batches: years of history must not hold the database."""
    prints = fingerprints(transcript.messages)
    times = [_sent_at(message, document) for message in transcript.messages]
    rows = list(zip(transcript.messages, prints, times, strict=True))
    worded = {fingerprint: sent_at for said, fingerprint, sent_at in rows if said.text}
    own_before = Chat.objects.filter(exports__document=document, messages__fingerprint=prints[0])
    chat = (
        own_before.first()
        or _known_chat(worded)
        or Chat.objects.create(
            title=_title(transcript, document)[:200],
            read_from=max(times) - timedelta(days=first_days),
        )
    )
    export = Export.objects.get_or_create(document=document, chat=chat)[0]
    known = set(chat.messages.values_list("fingerprint", flat=True))
    new = [
        Message(
            chat=chat,
            export=export,
            fingerprint=fingerprint,
            sent_at=sent_at,
            sender=said.sender[:200],
            text=said.text,
            is_media=said.is_media,
            awaits_summary=sent_at >= chat.read_from and bool(said.text),
        )
        for said, fingerprint, sent_at in rows
        if fingerprint not in known
    ]
    for batch in _batches(new):
        Message.objects.bulk_create(batch)
    own = chat.messages.filter(export=export)
    notes = [transcript.note]
    if older := own.filter(sent_at__lt=chat.read_from).count():
        days = count(first_days, "day")
        notes.append(f"Only its last {days} were read for news, not the {older:,} before.")
    export.messages, export.new_messages = len(prints), own.count()
    export.note = " ".join(filter(None, notes))
    export.save()
    return export


def _known_chat(worded: dict[int, datetime]) -> Chat | None:
    """Takes each message's time by its fingerprint. Photos do not count: they all look alike."""
    shared: Counter[int] = Counter()
    for batch in _batches(list(worded)):
        known = Message.objects.filter(fingerprint__in=batch).order_by()
        shared.update(dict(known.values_list("chat").annotate(Count("pk"))))
    for chat_id, overlap in shared.most_common():
        stored = Message.objects.filter(chat=chat_id).exclude(text="")
        span = stored.aggregate(first=Min("sent_at"), last=Max("sent_at"))
        # Two exports of one chat agree on most of the time that both cover.
        meanwhile = sum(span["first"] <= at <= span["last"] for at in worded.values())
        if overlap >= min(ENOUGH_OVERLAP, len(worded), stored.count()) and 2 * overlap > meanwhile:
            return Chat.objects.get(pk=chat_id)
    return None


def _sent_at(message: Said, document: Document) -> datetime:
    return timezone.make_aware(message.sent_at) if message.sent_at else document.taken_at


def _title(transcript: Transcript, document: Document) -> str:
    stem = PurePosixPath(document.name).stem
    named = re.fullmatch(r"WhatsApp[ -]Chat (?:with|mit|-) (.+?)(?: \(\d+\))?", stem)
    talkers = Counter(message.sender for message in transcript.messages).most_common(3)
    return transcript.title or (named[1] if named else listed([name for name, _ in talkers]))


def _batches(things: list[T]) -> Iterator[list[T]]:
    return (things[start : start + BATCH] for start in range(0, len(things), BATCH))

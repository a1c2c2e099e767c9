"""The owner's archive: one page a day, written only when there is news."""

from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from pydantic import TypeAdapter

from digests import telling
from digests.markdown import as_markdown
from digests.models import Page, Told
from household.home import write_whole
from inbox.facts import Fact
from inbox.kinds import wiring
from inbox.models import Document

FACTS = TypeAdapter(list[Fact])


def publish(today: date) -> Path | None:
    """Write or update today's page, and return its file. With no news, write nothing."""
    offered = wiring().facts(today)
    telling.forget_all_but(offered)
    page = telling.compose(offered, None, today)
    if not page.has_news:
        return None
    with transaction.atomic():  # If the file cannot be written, the news stays untold.
        telling.mark_told(page.untold, None, today)
        return _write(today, page.shown)


def facts_of(page: Page) -> list[Fact]:
    return FACTS.validate_python(page.facts)


def erase(document: Document) -> None:
    """Take a file's lines out of every earlier page."""
    for page in Page.objects.filter(day__gte=document.arrived_at.date() - timedelta(days=1)):
        facts = facts_of(page)
        if erased := [fact for fact in facts if fact.document_id == document.pk]:
            Told.objects.filter(key__in=[fact.key for fact in erased]).delete()
            _write(page.day, [fact for fact in facts if fact not in erased])


def _write(day: date, facts: Sequence[Fact]) -> Path:
    stored = FACTS.dump_python(list(facts), mode="json")
    Page.objects.update_or_create(day=day, defaults={"facts": stored})
    path: Path = settings.SIESTA_HOME / "pages" / f"{day:%Y%m%d}.md"
    write_whole(path, as_markdown(day, facts).encode())
    return path

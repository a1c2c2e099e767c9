from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db import transaction
from django.urls import reverse

from household.wording import count, listed
from inbox.facts import Fact
from inbox.kinds import Kind
from inbox.models import Document, State
from inbox.reading.content import Content, Medium
from inbox.toolkit import Toolkit
from pantry import news, sightings, stock
from pantry.looking import LOOK, PANTRY, kept_look
from pantry.models import Photo, Sighting
from pantry.unknown_lines import GUESS


class FridgePhoto(Kind):
    name = PANTRY
    label = "Fridge"
    media = frozenset({Medium.PICTURE})
    hints = frozenset(
        {"fridge", "fridges", "freezer", "pantry", "cupboard", "kühlschrank", "frigo", "nevera"}
    )
    actions = (LOOK, sightings.LOOK_CLOSER, GUESS)

    @transaction.atomic
    def handle(self, document: Document, content: Content, toolkit: Toolkit) -> None:
        look = kept_look(document)
        if look is None:
            document.mark(private=False)
            LOOK.queue(document.pk)
            return
        preferences = toolkit.preferences
        photo = sightings.record(document, look, content.text, preferences.sure_threshold)
        if sightings.next_closer_look(photo, preferences.second_looks):
            sightings.LOOK_CLOSER.queue(photo.pk)
        document.mark(state=State.DONE, summary=_summary(photo), problem="", private=False)

    def forget(self, document: Document) -> None:
        for photo in Photo.objects.filter(document=document):
            for sighting in photo.sightings.all():
                sightings.remove(sighting)
            photo.delete()
            stock.refresh_after_look(photo.place)

    def facts(self, today: date) -> Iterable[Fact]:
        return news.facts(today)

    def describe(self, document: Document) -> dict[str, Any] | None:
        if not Photo.objects.filter(document=document).exists():
            return None
        seen = Sighting.objects.filter(photo__document=document).exclude(verdict="absent")
        return {"items": [{"food": str(s), "certain": s.verdict == "sure"} for s in seen]}

    def url(self, document: Document) -> str:
        return reverse("pantry:photo", args=[document.pk])


def _summary(photo: Photo) -> str:
    sure = [str(sighting) for sighting in photo.sightings.filter(verdict=Sighting.Verdict.SURE)]
    unsure = photo.sightings.filter(verdict=Sighting.Verdict.UNSURE).count()
    parts = [listed(sure), f"unsure of {count(unsure, 'thing')}" if unsure else ""]
    return f"{photo.place.capitalize()}: {'; '.join(filter(None, parts)) or 'no food made out'}"

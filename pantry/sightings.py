"""From what the vision model says it saw to what Siesta believes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from pydantic import BaseModel, Field

from household.models import Role
from inbox.jobs import Action
from inbox.models import Document
from inbox.photos import SIDE, cropped
from inbox.toolkit import Toolkit
from ledger.errors import BadAnswerError
from pantry import stock
from pantry.foods.catalogue import Place
from pantry.foods.matching import names_nothing
from pantry.looking import Look, SeenFood
from pantry.models import Food, Item, Photo, Sighting, Tap
from pantry.naming import Namer, food_called

ONE_LOOK = timedelta(minutes=15)
RECENTLY_BOUGHT = timedelta(days=14)
SMALLEST_BOX = SIDE // 40
CLOSER_PROMPT = "Which food or drink is this? Give its plain English name. Answer in JSON."


class CloserLook(BaseModel):
    name: str = Field(max_length=40)


def weigh(confidence: int, *, is_known: bool, bought: bool, on_packaging: bool) -> float:
    """A small model is sure of most things, so its word alone must be very sure to count."""
    own_word = confidence / 100 * (0.75 if is_known else 0.5)
    return min(1.0, own_word + 0.3 * bought + 0.4 * on_packaging)


def record(document: Document, look: Look, packaging: str, threshold: float) -> Photo:
    """Store a look. On a second reading, what was known already stays as people left it."""
    photo, namer = _photo(document, look), Namer()
    printed = namer.mentions(packaging)
    seen: dict[str, tuple[SeenFood, Food | None]] = {}
    named = (thing for thing in look.foods if not names_nothing(thing.name))
    for thing in sorted(named, key=lambda thing: -thing.confidence):
        food = namer.food(thing.name)
        if name := food.name if food else " ".join(thing.name.lower().split()):
            seen.setdefault(name, (thing, food))
    for sighting in photo.sightings.all():
        if seen.pop(sighting.name, None) is None and not _was_corrected(sighting):
            remove(sighting)
    day = timezone.localdate(photo.look)
    answered = Sighting.objects.filter(photo__look=photo.look, answered=True)
    overruled = set(answered.values_list("name", flat=True))  # On another picture of this look.
    for name, (thing, food) in seen.items():
        bought = food and food.purchases.filter(day__range=(day - RECENTLY_BOUGHT, day)).exists()
        evidence = weigh(
            thing.confidence,
            is_known=food is not None,
            bought=bool(bought),
            on_packaging=name in printed,
        )
        sighting = photo.sightings.create(
            name=name, food=food, evidence=evidence, box=_usable(thing.box), verdict="unsure"
        )
        if food and evidence >= threshold and name not in overruled:
            _believe(sighting, food)
    stock.refresh_after_look(photo.place)
    return photo


def remove(sighting: Sighting) -> None:
    stock.detach(sighting)
    sighting.delete()


def doubts(since: timedelta) -> QuerySet[Sighting]:
    """Unsure sightings that would tell something new, the likeliest first."""
    now = timezone.now()
    in_stock = Item.objects.there(timezone.localdate()).values("food")
    denied = Sighting.objects.filter(verdict=Sighting.Verdict.ABSENT).values("name")
    spoken_of_since = Tap.objects.filter(
        item__food=OuterRef("food"), at__gt=OuterRef("photo__look")
    )
    settled = Sighting.objects.filter(name=OuterRef("name"), photo__look=OuterRef("photo__look"))
    settled = settled.exclude(verdict=Sighting.Verdict.UNSURE)
    return (
        Sighting.objects.filter(verdict=Sighting.Verdict.UNSURE, photo__look__gte=now - since)
        .filter(Q(food=None) | ~Q(food__in=in_stock))
        .exclude(name__in=denied)
        .exclude(Exists(spoken_of_since) | Exists(settled))
        .select_related("photo")
        .order_by("-evidence", "pk")
    )


@transaction.atomic
def answer(sighting: Sighting, name: str) -> None:
    """A person says what it is. With no name, it is not there."""
    stock.detach(sighting)
    sighting.answered, sighting.verdict = True, Sighting.Verdict.ABSENT
    sighting.save()
    if name.strip():
        _believe(sighting, food_called(name))


def next_closer_look(photo: Photo, budget: int) -> Sighting | None:
    spent = Sighting.objects.filter(photo__look=photo.look, looked_closer=True)
    if spent.count() >= budget:
        return None
    candidates = doubts(RECENTLY_BOUGHT).filter(photo=photo, box__isnull=False).exclude(food=None)
    return candidates.exclude(name__in=spent.values("name")).first()


def _look_closer(photo_id: int, toolkit: Toolkit) -> None:
    photo = Photo.objects.filter(pk=photo_id).first()
    sighting = next_closer_look(photo, toolkit.preferences.second_looks) if photo else None
    if photo is None or sighting is None:
        return
    crop = cropped(photo.document.preview_path, sighting.box or ())
    try:
        # The first guess is not mentioned, or the model would simply agree with it.
        name = toolkit.models.look(
            Role.VISION, "look closer", CLOSER_PROMPT, CloserLook, crop, max_tokens=40
        ).name
    except BadAnswerError:
        name = ""
    with transaction.atomic():
        unanswered = Sighting.objects.filter(pk=sighting.pk, answered=False)
        food = Namer().food(name)
        if unanswered.update(looked_closer=True) and food and food == sighting.food:
            _believe(unanswered.get(), food)
        LOOK_CLOSER.queue(photo_id)


def _believe(sighting: Sighting, food: Food) -> None:
    sighting.food, sighting.verdict = food, Sighting.Verdict.SURE
    sighting.save()
    stock.add_sighting(sighting, food)


def _was_corrected(sighting: Sighting) -> bool:
    return sighting.answered or (sighting.item is not None and sighting.item.taps.exists())


def _photo(document: Document, look: Look) -> Photo:
    place = look.shows if look.shows in list(Place) else Place.FRIDGE
    around = (document.taken_at - ONE_LOOK, document.taken_at + ONE_LOOK)
    neighbour = Photo.objects.filter(place=place, document__taken_at__range=around).first()
    fields = {"place": place, "look": neighbour.look if neighbour else document.taken_at}
    return Photo.objects.get_or_create(document=document, defaults=fields)[0]


def _usable(box: list[int]) -> list[int] | None:
    left, top, right, bottom = box
    return box if min(right - left, bottom - top) >= SMALLEST_BOX else None


LOOK_CLOSER = Action("look closer", _look_closer, Role.VISION)

"""Asking the vision model about a photo. No prompt names a food: an example invites its echo."""

from typing import Annotated, Literal

from django.db import transaction
from pydantic import BaseModel, Field

from household.models import Role
from inbox import cascade
from inbox.jobs import Action
from inbox.kinds import wiring
from inbox.models import OTHER, Document, Extract, Stage
from inbox.photos import SIDE, squared
from inbox.reading.content import Content
from inbox.toolkit import Toolkit

PANTRY = "pantry"
MOST_FOODS = 25
PROMPT = (
    "What does this photo show: the inside of a fridge, freezer or cupboard, a receipt, or "
    "something other?\nIf it shows stored food, list each different food or drink that you can "
    "see, once: its plain English name, your confidence from 0 to 100, and its box as left, top, "
    "right, bottom. List nothing that you cannot see. Answer in JSON."
)
MAX_TOKENS = 80 * MOST_FOODS


class SeenFood(BaseModel):
    name: str = Field(max_length=40)
    confidence: int = Field(ge=0, le=100)
    box: list[Annotated[int, Field(ge=0, le=SIDE)]] = Field(min_length=4, max_length=4)


class Look(BaseModel):
    shows: Literal["fridge", "freezer", "cupboard", "receipt", "other"]
    foods: list[SeenFood] = Field(max_length=MOST_FOODS)


def kept_look(document: Document) -> Look | None:
    kept = document.extracts.filter(name="look").first()
    return Look.model_validate(kept.data) if kept else None


def _look(document_id: int, toolkit: Toolkit) -> None:
    document = Document.objects.filter(pk=document_id).first()
    if document is None:
        return
    look = kept_look(document) or toolkit.models.look(
        Role.VISION,
        "look at photo",
        PROMPT,
        Look,
        squared(document.preview_path),
        max_tokens=MAX_TOKENS,
    )
    with transaction.atomic():
        # The call took minutes, in which a person may have erased the photo or said what it is.
        document = Document.objects.filter(pk=document_id).first()
        if document is None:
            return
        fields = {"data": look.model_dump()}
        Extract.objects.update_or_create(document=document, name="look", defaults=fields)
    if document.said_kind or document.stage == Stage.NAME:
        cascade.route(document_id, toolkit)
    else:
        content = toolkit.content(document)
        cascade.settle(document, _decide(look, content), content, toolkit)


def _decide(look: Look, content: Content) -> cascade.Decision:
    if look.shows == "other":
        return cascade.Decision(OTHER, Stage.MODEL, None, "It shows no food and no receipt.")
    if look.shows != "receipt":
        sureness = max((food.confidence / 100 for food in look.foods), default=None)
        return cascade.Decision(PANTRY, Stage.MODEL, sureness, f"It shows a {look.shows}.")
    # The model's word alone makes no expense: the text must look a little like a receipt too.
    kind = wiring().kind("receipt")
    if fit := kind and kind.recognise(content):
        return cascade.Decision("receipt", Stage.MODEL, fit.confidence, "It shows a receipt.")
    reason = "The model takes it for a receipt, but no prices can be read on it."
    return cascade.Decision(OTHER, Stage.MODEL, None, reason)


LOOK = Action("look", _look, Role.VISION, hold=cascade.hold, give_up=cascade.fail)

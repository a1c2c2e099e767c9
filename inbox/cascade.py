"""Tells what a file is, by the cheapest stage that is sure: person, name, content, gate, model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.db import transaction
from pydantic import BaseModel, Field

from household.models import Role
from inbox.hints import hinted_kind
from inbox.jobs import Action
from inbox.kinds import Kind, wiring
from inbox.models import OTHER, Document, Stage, State
from inbox.photos import squared
from inbox.reading.content import Content, Medium
from inbox.toolkit import Toolkit
from ledger.errors import BadAnswerError, BrokenCallError

GATE_PROMPT = (
    "Does this photo show stored food, such as the inside of a fridge or cupboard, or a receipt, "
    "or something other? Give your confidence from 0 to 100. Answer in JSON."
)


class GateAnswer(BaseModel):
    shows: Literal["stored food", "receipt", "other"]
    confidence: int = Field(ge=0, le=100)


@dataclass(frozen=True)
class Decision:
    kind: str
    stage: Stage
    confidence: float | None
    reason: str


def route(document_id: int, toolkit: Toolkit) -> None:
    document = Document.objects.filter(pk=document_id).first()
    if document is None:
        return
    content = toolkit.content(document)
    kinds = [kind for kind in wiring().kinds if content.medium in kind.media]
    decision = (
        _by_person(document, kinds)
        or _by_name(document, kinds)
        or _by_content(content, kinds, toolkit.preferences.content_threshold)
    )
    if decision:
        settle(document, decision, content, toolkit)
    elif content.medium != Medium.PICTURE:
        neither = Decision(OTHER, Stage.CONTENT, None, "It is neither a receipt nor a chat.")
        settle(document, neither, content, toolkit)
    else:
        (GATE if toolkit.preferences.gate_model else wiring().look).queue(document.pk)


def settle(document: Document, decision: Decision, content: Content, toolkit: Toolkit) -> None:
    """Store the decision, and hand the file to its kind."""
    document.mark(**vars(decision))
    if kind := wiring().kind(decision.kind):
        kind.handle(document, content, toolkit)
    else:
        # Whoever set it aside must still see it, to be able to take that back.
        private = document.private or decision.stage != Stage.PERSON
        document.mark(state=State.IGNORED, summary="", problem=decision.reason, private=private)
    # Only now, so that a slip onto a kind that cannot read the file loses no correction.
    forget(document, but=kind)


@transaction.atomic
def forget(document: Document, *, but: Kind | None = None) -> None:
    for kind in wiring().kinds:
        if kind is not but:
            kind.forget(document)


def hold(document_ids: Sequence[int], reason: str) -> None:
    Document.objects.filter(pk__in=document_ids).mark(state=State.WAITING, problem=reason)


def fail(document_id: int, reason: str) -> None:
    Document.objects.filter(pk=document_id).mark(state=State.FAILED, summary="", problem=reason)


def _by_person(document: Document, kinds: Sequence[Kind]) -> Decision | None:
    if document.said_kind in [OTHER, *(kind.name for kind in kinds)]:
        return Decision(document.said_kind, Stage.PERSON, 1.0, "Someone at home said so.")
    return None


def _by_name(document: Document, kinds: Sequence[Kind]) -> Decision | None:
    for path in [*document.copies.values_list("path", flat=True), document.name]:
        if hinted := hinted_kind(path, kinds):
            return Decision(hinted[0].name, Stage.NAME, 1.0, f"Its path says “{hinted[1]}”.")
    if document.stage == Stage.NAME:  # The path that said so has gone since.
        return Decision(document.kind, Stage.NAME, 1.0, document.reason)
    return None


def _by_content(content: Content, kinds: Sequence[Kind], threshold: float) -> Decision | None:
    fits = [(fit, kind) for kind in kinds if (fit := kind.recognise(content))]
    if not fits:
        return None
    fit, kind = max(fits, key=lambda pair: pair[0].confidence)
    if fit.confidence < threshold:
        return None
    return Decision(kind.name, Stage.CONTENT, round(fit.confidence, 2), fit.reason)


def _ask_the_gate(document_id: int, toolkit: Toolkit) -> None:
    document = Document.objects.filter(pk=document_id).first()
    if document is None:
        return
    jpeg = squared(document.preview_path, side=448)
    try:
        answer = toolkit.models.look(
            Role.GATE, "gate", GATE_PROMPT, GateAnswer, jpeg, max_tokens=60
        )
    except (BadAnswerError, BrokenCallError):
        _skip_the_gate([document_id], "")
        return
    confidence = answer.confidence / 100
    if answer.shows == "other" and confidence >= toolkit.preferences.gate_threshold:
        decision = Decision(OTHER, Stage.GATE, confidence, "It shows no food and no receipt.")
        settle(document, decision, toolkit.content(document), toolkit)
    else:
        wiring().look.queue(document_id)


@transaction.atomic
def _skip_the_gate(document_ids: Sequence[int], reason: str) -> None:
    """The gate is optional, so no photo waits for it."""
    for document_id in document_ids:
        GATE.cancel(document_id)
        wiring().look.queue(document_id)


READ = Action("read", route, hold=hold, give_up=fail)
GATE = Action("gate", _ask_the_gate, Role.GATE, hold=_skip_the_gate, give_up=fail)

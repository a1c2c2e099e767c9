"""What one stretch of work has to hand. Nothing in it costs anything until it is used."""

from dataclasses import dataclass, field
from typing import Self

from django.utils import timezone
from pydantic import TypeAdapter

from household.home import write_whole
from household.models import Preferences
from inbox.models import Document, Extract
from inbox.reading.content import Content, UnreadableError
from inbox.reading.reader import Reader, Result
from ledger.client import Models

CONTENT = TypeAdapter(Content)


@dataclass
class Toolkit:
    preferences: Preferences = field(default_factory=Preferences.current)
    reader: Reader = field(default_factory=Reader)
    models: Models = field(init=False)

    def __post_init__(self) -> None:
        self.models = Models(self.preferences)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.reader.close()
        self.models.ollama.close()

    def content(self, document: Document, *, closer: bool = False) -> Content:
        """The file's text. OCR is done once and kept; `closer` is its slower second look."""
        name = "closer" if closer else "content"
        if kept := document.extracts.filter(name=name).first():
            return CONTENT.validate_python(kept.data)
        if not document.kept_path.exists():
            raise UnreadableError("Siesta's copy of this file is missing. Send the file again.")
        result = self.reader.read(document.kept_path, document.suffix, closer=closer)
        if not Document.objects.filter(pk=document.pk).exists():
            raise UnreadableError("It was erased while it was being read.")
        if result.preview:
            _keep_previews(document, result)
        if taken_at := result.taken_at:
            moment = taken_at if timezone.is_aware(taken_at) else timezone.make_aware(taken_at)
            document.mark(taken_at=min(moment, document.arrived_at))
        if result.preview or closer:
            data = CONTENT.dump_python(result.content, mode="json")
            Extract.objects.update_or_create(document=document, name=name, defaults={"data": data})
        return result.content


def _keep_previews(document: Document, result: Result) -> None:
    write_whole(document.preview_path, result.preview)
    write_whole(document.thumbnail_path, result.thumbnail)
    document.mark(has_preview=True)

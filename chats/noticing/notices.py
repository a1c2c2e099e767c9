"""What the rules pick out of a chat."""

import datetime
from dataclasses import dataclass
from enum import StrEnum


class NoticeKind(StrEnum):
    PLAN = "plan"
    QUESTION = "question"
    REQUEST = "request"


@dataclass(frozen=True)
class Notice:
    """`cites` are indexes of messages. The first, the kind and `part` are a notice's identity."""

    kind: NoticeKind
    text: str
    cites: tuple[int, ...]
    day: datetime.date | None = None
    time: datetime.time | None = None
    cancelled: bool = False
    things: tuple[str, ...] = ()
    part: int = 0  # Counts the plans of one message.

"""Hands the upper layers in to the inbox. A new kind of file is one line here."""

from chats.kind import ChatExport
from digests import archive
from inbox import cascade
from inbox import news as inbox_news
from inbox.kinds import Wiring
from pantry.kind import FridgePhoto
from pantry.looking import LOOK
from receipts.kind import Receipt
from tidy import news as tidy_news
from tidy import steps, watching
from workshop import records
from workshop.driving import ADVANCE

WIRING = Wiring(
    kinds=[Receipt(), FridgePhoto(), ChatExport()],
    look=LOOK,
    other_actions=[cascade.READ, cascade.GATE, steps.PLAN, steps.APPLY, steps.UNDO, ADVANCE],
    other_facts=[inbox_news.facts, tidy_news.facts],
    on_erase=archive.erase,
    after_reading=watching.queue_what_is_due,
    habit_helpers=records.real_helpers,
)

import pytest

from tests.chats.exports.reading import chat_in, chats_in, fits, said_in

MARK = "\u200e"
ANDROID = """\
14/03/2026, 17:58 - Ana created group "Flat"
14/03/2026, 17:59 - Ana changed the subject from "Flat" to "Flat 4: chores"
14/03/2026, 18:05 - Zoë: Two things:

1. rice
14/03/2026, 18:06 - Ben: <Media omitted>
the new shelf
14/03/2026, 18:07 - Ben: This message was deleted
14/03/2026, 18:08 - Ana: at 7:30 <This message was edited>
14/03/2026, 18:09 - Ana: IMG-20260314-WA0001.jpg (file attached)
"""
IOS = f"""\
[14/03/26, 17:58:01] Flat 4: {MARK}Nobody outside of this chat can read it, as it is all encrypted.
[14/03/26, 17:59:01] Flat 4: {MARK}Ana added you
[14/03/26, 18:05:01] ~\u202fZoe\u0308: Two things:

1. rice
{MARK}[14/03/26, 18:06:01] Ben: the new shelf {MARK}image omitted
[14/03/26, 18:07:01] Ben: {MARK}This message was deleted.
[14/03/26, 18:08:01] Ana: at 7:30 {MARK}<This message was edited>
{MARK}[14/03/26, 18:09:01] Ana: {MARK}<attached: 00000007-PHOTO-2026-03-14-18-09-01.jpg>
"""
SAID = [
    ("Zoë", "Two things:\n\n1. rice"),
    ("Ben", "the new shelf"),
    ("Ana", "at 7:30"),
    ("Ana", ""),
]


@pytest.mark.parametrize("export", [ANDROID, IOS])
def test_android_and_ios_give_the_same_messages(export):
    messages = chat_in(export).messages
    assert said_in(export) == SAID
    assert [message.is_media for message in messages] == [False, True, False, True]
    assert [message.sent_at.minute for message in messages] == [5, 6, 8, 9]


@pytest.mark.parametrize(("export", "title"), [(ANDROID, "Flat 4: chores"), (IOS, "Flat 4")])
def test_the_title_comes_from_the_system_lines(export, title):
    assert (chat_in(export).title, chat_in(export).app) == (title, "WhatsApp")


@pytest.mark.parametrize("export", [ANDROID, IOS])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"\ufeffOur chat: March\n\n{text}\n\n\x1a",
    ],
)
def test_how_a_file_was_saved_changes_nothing(export, save):
    assert said_in(save(export)) == SAID


@pytest.mark.parametrize(
    "line",
    [
        "14/03/2026, 18:05 - A: <Medya dahil edilmedi>",
        "14/03/2026, 18:05 - A: VID-20260314-WA0002.mp4 (tiedosto liitetty)",
        "14/03/2026, 18:05 - A: ubicación: https://maps.google.com/?q=1.5,-2.5",
        f"{MARK}[14/03/2026, 18:05:00] A: {MARK}kuva jätetty pois",
    ],
)
def test_media_is_known_by_its_shape_in_any_language(line):
    [message] = chat_in(line).messages
    assert (message.text, message.is_media) == ("", True)


@pytest.mark.parametrize(
    "text", ["<3", "<sarcasm>", "see plan.pdf (page two)", "note: 18:00", "Ana <ana@example.org>"]
)
def test_text_that_resembles_a_placeholder_is_kept(text):
    [message] = chat_in(f"14/03/2026, 18:05 - A: {text}").messages
    assert (message.text, message.is_media) == (text, False)


def test_a_direction_mark_before_typed_arabic_is_no_system_line():
    assert said_in("[14/03/2026, 18:05:00] A: \u200fمرحبا.") == [("A", "مرحبا.")]


def test_a_message_pasted_into_another_stays_inside_it():
    text = "look:\n[10:00, 01/03/2026] Cy: hi"
    assert said_in(f"14/03/2026, 18:05 - A: {text}") == [("A", text)]


def test_signal_text_is_read():
    chat = chat_in(
        "[2026-03-14 18:05:10] Me: look ![a.jpg](./media/a.jpg)  \n[2026-03-14 18:06:00] Bo: ok"
    )
    assert chat.app == "Signal"
    assert [(m.text, m.is_media) for m in chat.messages] == [("look", True), ("ok", False)]


def test_an_export_of_only_system_lines_is_a_chat_without_messages():
    text = "14/03/2026, 18:05 - Not even WhatsApp can read this chat.\n"
    assert fits(text)
    assert chats_in(text) == []

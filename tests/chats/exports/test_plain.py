import pytest

from tests.chats.exports.reading import chat_in, fits, said_in


def test_a_plain_transcript_has_senders_and_no_times():
    text = "Family chat\n\nMum: who's cooking?\nUncle Jo: me\nNote: no nuts\nMum: thanks"
    assert said_in(text) == [
        ("Mum", "who's cooking?"),
        ("Uncle Jo", "me\nNote: no nuts"),
        ("Mum", "thanks"),
    ]
    assert {message.sent_at for message in chat_in(text).messages} == {None}


@pytest.mark.parametrize(
    "text",
    [
        "Ana: we're out of milk",
        "[18:05] Ana: pizza tonight?\n[18:06] Ben: yes",
        "Aino: tuletko huomenna meille\nEero: tulen kyllä mielelläni\nAino: hyvä juttu sitten",
    ],
)
def test_short_and_foreign_transcripts_fit(text):
    assert len(said_in(text)) == len(text.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "CORNER SHOP\nCashier: Ann\nMilk: 1.20\nTotal: 9.72\nThank you!",
        "CORNER SHOP\n1 High St\nMILK 1.20\nTEA 2.00\nTOTAL 3.20\n14/03/26 18:05 - Cashier: Ann",
        "From: Ana\nTo: Ben\nSubject: Are you coming?\nDate: 14 March\n\nHi Ben, are you?",
        "2026-03-14 18:05:00 - INFO: started\n2026-03-14 18:05:01 - ERROR: it broke",
        "[2026-03-14 18:05:00] nginx: started\n[2026-03-14 18:05:01] cron: woke up",
        "INFO: started up fine\nWARN: disk is nearly full\nINFO: going down now",
        "web:\n  image: nginx\n  restart: always\ndb:\n  image: postgres\n  restart: always",
        "Pancakes\nServes: 4\nFlour: 200 g\nMilk: 300 ml\nTip: you can freeze them!",
        "Monday: pasta with peas\nTuesday: fish and chips\nMonday: soup and bread",
        "Q: Can I return it?\nA: Yes, you can.\nQ: When?\nA: Any time you like.",
        "Danish: Hvor?\nDutch: Waar?\nCzech: Kde?\nPolish: Gdzie?\nWelsh: Ble?",
        '{"messages": [{"role": "user", "content": "hi"}]}',
    ],
)
def test_other_text_with_colons_is_no_chat(text):
    assert not fits(text)

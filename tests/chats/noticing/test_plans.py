from datetime import date, time

import pytest

from chats.exports.transcript import Message
from chats.noticing.notices import Notice, NoticeKind
from chats.noticing.rules import notice
from tests.chats.noticing.chatting import notices

DINNER = "Ana: Dinner at ours on Saturday at 6pm"
DINNERS = {
    "de": "Ana: Abendessen bei uns am Samstag um 18 Uhr",
    "fr": "Ana: Dîner chez nous samedi à 18h",
    "es": "Ana: Cena en mi casa el sábado a las 6",
}
SATURDAY, SUNDAY = date(2026, 3, 14), date(2026, 3, 15)


def test_a_plan_has_a_day_a_time_and_a_text_without_them():
    assert notices(DINNER) == [Notice(NoticeKind.PLAN, "Dinner at ours", (0,), SATURDAY, time(18))]


def test_without_a_date_days_count_from_today():
    [plan] = notice([Message(None, "Ana", "lunch tomorrow?")], today=SATURDAY, locale="en_GB")
    assert plan.day == SUNDAY


@pytest.mark.parametrize(
    ("first", "change", "day", "hour"),
    [
        (DINNER, "moved to Sunday", SUNDAY, 18),
        (DINNER, "Dinner is moved from Saturday to Sunday", SUNDAY, 18),
        (DINNER, "can we do Sunday instead of Saturday?", SUNDAY, 18),
        (DINNER, "make it 7 instead", SATURDAY, 19),
        (DINNER, "actually let's make it 8", SATURDAY, 20),
        (DINNER, "Can we push it back to 7?", SATURDAY, 19),
        (DINNER, "can't do Saturday, how about Sunday?", SUNDAY, 18),
        (DINNER, "dinner is at 8 now", SATURDAY, 20),
        (DINNER, "Saturday is cancelled, Sunday instead", SUNDAY, 18),
        (DINNERS["de"], "Auf Sonntag verschoben", SUNDAY, 18),
        (DINNERS["de"], "lieber um 7", SATURDAY, 19),
        (DINNERS["fr"], "plutôt dimanche à 20h", SUNDAY, 20),
        (DINNERS["es"], "mejor el domingo", SUNDAY, 18),
    ],
)
def test_a_later_message_moves_the_plan(first, change, day, hour):
    [plan] = notices(first, "Cy: haha", f"Ben: {change}")
    assert (plan.cites, plan.day, plan.time) == ((0, 2), day, time(hour))
    assert (plan.text, plan.cancelled) == (notices(first)[0].text, False)


@pytest.mark.parametrize(
    ("first", "change"),
    [
        (DINNER, "dinner is cancelled"),
        (DINNER, "cancelled"),
        (DINNER, "cancelled because Tom is ill"),
        (DINNER, "Sorry, Saturday's off"),
        (DINNER, "We have to cancel, Tom is ill"),
        (DINNER, "Dinner is cancelled, see you Monday"),
        (DINNERS["de"], "Das Essen fällt leider aus"),
        (DINNERS["fr"], "c'est annulé"),
        (DINNERS["es"], "Se cancela la cena"),
    ],
)
def test_a_later_message_cancels_the_plan(first, change):
    plan = notices(first, f"Ana: {change}")[0]
    assert (plan.cites, plan.cancelled) == ((0, 1), True)


@pytest.mark.parametrize(
    "reply",
    [
        "Great, see you Saturday at 6!",
        "Saturday works",
        "see you at 6",
        "Looking forward to dinner on Saturday",
        "dinner is not cancelled",
        "is dinner cancelled?",
        "I cancelled Netflix on Saturday",
        "can't make it, away until Monday",
        "my train was cancelled",
        "Tom moved to Leeds on Monday",
    ],
)
def test_confirmations_and_other_news_leave_the_plan_alone(reply):
    assert notices(DINNER, f"Ben: {reply}", kind=NoticeKind.PLAN) == notices(DINNER)


def test_a_change_finds_its_own_plan_among_several():
    dinner, dentist = notices(DINNER, "Ben: Dentist on Friday at 9", "Ana: dinner moved to Sunday")
    assert (dinner.day, dentist.day) == (SUNDAY, date(2026, 3, 13))


@pytest.mark.parametrize(
    "other",
    [
        "Swimming on Saturday at 10am",
        "Pick up the parcel Saturday at 9",
        "Dinner with Gran on Saturday at 9pm",
    ],
)
def test_another_plan_on_the_same_day_is_its_own(other):
    assert [plan.cites for plan in notices(DINNER, f"Ben: {other}")] == [(0,), (1,)]


@pytest.mark.parametrize(
    ("first", "change"),
    [
        ("Grandma is coming on Friday", "Grandma's visit moved to Sunday"),
        ("Dentist on Friday at 9", "The appointment has been moved to Sunday"),
    ],
)
def test_a_change_may_call_the_plan_by_another_word(first, change):
    [plan] = notices(f"Ana: {first}", f"Ana: {change}")
    assert (plan.day, plan.cites) == (SUNDAY, (0, 1))


def test_a_reply_can_add_the_time():
    [plan] = notices("Ana: Dinner on Saturday?", "Ben: yes, see you at 8")
    assert (plan.day, plan.time, plan.cites) == (SATURDAY, time(20), (0, 1))


def test_a_distant_plan_moves_within_its_own_week():
    [plan] = notices("Ana: Party on 18 April", "Ana: party moved to Sunday")
    assert plan.day == date(2026, 4, 19)


@pytest.mark.parametrize(
    "text",
    [
        "Saturday was great",
        "dinner on Sunday was lovely",
        "can't do lunch on Friday",
        "rain tomorrow at 5",
    ],
)
def test_memories_refusals_and_weather_are_no_plans(text):
    assert notices(f"Ana: {text}") == []


@pytest.mark.parametrize(
    ("text", "day", "clock"),
    [
        ("haircut thu 4.15", 12, time(16, 15)),
        ("drinks fri 7-10 🍻 no excuses", 13, time(19)),
        ("swimming sat, ill drive", 14, None),
        ("Ella's party is Saturday, 21 March at 2pm", 21, time(14)),
        ("lunch Friday, 20th at 1", 20, time(13)),
        ("lunch Fri. 20th at 1", 20, time(13)),
        ("dentist rang today, appointment is friday at 3", 13, time(15)),
        ("choir moved from thursday to monday at 6", 16, time(18)),
        ("wir kommen sa so gegen 3", 14, time(15)),
        ("der Elternabend ist am 24.3 um 19 Uhr", 24, time(19)),
        ("le match est décalé de samedi à dimanche 10h", 15, time(10)),
        ("recordad que mañana viene el técnico a las 9", 12, time(9)),
    ],
)
def test_a_hastily_typed_plan_gets_the_day_that_is_meant(text, day, clock):
    [plan] = notices(f"Ana: {text}")
    assert (plan.day, plan.time) == (date(2026, 3, day), clock)


@pytest.mark.parametrize(
    "text",
    [
        "dentist next month at 3",
        "lunch a week on Friday",
        "dinner Friday or Saturday",
        "just sat at 3 red lights",
        "das kostet 7.50 am Samstag",
    ],
)
def test_there_is_no_plan_rather_than_one_on_a_wrong_day(text):
    assert notices(f"Ana: {text}", kind=NoticeKind.PLAN) == []

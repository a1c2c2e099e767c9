import pytest

from chats.noticing.notices import Notice, NoticeKind
from tests.chats.noticing.chatting import notices

KEY = "Ana: Morning all. Who has the spare key?"


@pytest.mark.parametrize(
    "later",
    [
        [],
        ["Ana: I need it soon"],
        ["Ben: haha look at this cat"],
        ["Ben: I booked my holiday at last"],
    ],
)
def test_a_question_stays_open_until_someone_else_answers(later):
    assert notices(KEY, *later) == [Notice(NoticeKind.QUESTION, "Who has the spare key?", (0,))]


@pytest.mark.parametrize(
    "later",
    [
        ["Ben: me"],
        ["Ben: Grandad"],
        ["Cy: lol", "Ben: I do"],
        [*["Cy: lol"] * 9, "Ben: the key is in my coat"],
    ],
)
def test_an_answer_closes_it(later):
    assert notices(KEY, *later) == []


def test_an_answer_belongs_to_the_latest_question():
    [question] = notices(KEY, "Ben: Did you feed the cat?", "Cy: yes")
    assert question.cites == (0,)


@pytest.mark.parametrize(
    "text",
    ["How are you?", "isn't that great?", "really?", "Wie geht's dir?", "https://example.org/a/b?"],
)
def test_greetings_and_rhetoric_are_no_questions(text):
    assert notices(f"Ana: {text}") == []


def test_a_plan_or_request_is_not_a_question_too():
    found = notices("Ana: shall we have lunch on Friday?", "Ana: can you pick up bread?")
    assert [one.kind for one in found] == [NoticeKind.PLAN, NoticeKind.REQUEST]


@pytest.mark.parametrize(
    "text",
    [
        "Sam have u seen my charger",
        "hey whats the wifi password",
        "im at the school, which door is it",
        "Jo what time is dinner tomorrow",
        "Papa wo ist der Autoschlüssel",
        "maman c quoi le code",
        "alguien sabe a q hora abre el banco",
    ],
)
def test_a_question_needs_no_question_mark_and_is_quoted_as_typed(text):
    assert notices(f"Ana: {text}") == [Notice(NoticeKind.QUESTION, text, (0,))]


@pytest.mark.parametrize(
    "text", ["mum is the best", "guess what time he got up", "which is why I said no"]
)
def test_a_statement_with_a_questions_words_is_none(text):
    assert notices(f"Ana: {text}") == []


@pytest.mark.parametrize(
    ("question", "later"),
    [
        ("Where is the tape measure?", "found it"),
        ("Who has the spare key?", "oh never mind"),
        ("Wo ist der Schlüssel?", "hab ihn gefunden"),
        ("Où sont les clés ?", "je les ai trouvées"),
        ("¿Dónde están las llaves?", "ya las encontré"),
    ],
)
def test_whoever_asked_can_take_it_back(question, later):
    assert notices(f"Ana: {question}", f"Ana: {later}") == []

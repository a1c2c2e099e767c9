import pytest

from chats.noticing.notices import NoticeKind
from tests.chats.noticing.chatting import notices


def things(*lines):
    return [thing for found in notices(*lines, kind=NoticeKind.REQUEST) for thing in found.things]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("we’re out of milk and eggs", ["milk", "eggs"]),
        ("can you pick up bread", ["bread"]),
        ("buy rice", ["rice"]),
        ("We're out of sumac, sorry", ["sumac"]),
        ("We're out of milk, see you later", ["milk"]),
        ("please get 2 pints of oat milk & some tahini from the shop", ["oat milk", "tahini"]),
        ("Shopping list:\n- apples\n- tin foil", ["apples", "tin foil"]),
        ("we're out of tea\nlove you", ["tea"]),
        ("Bring bitte noch Brot und Käse mit", ["Brot", "Käse"]),
        ("on n'a plus d'huile d'olive", ["huile d'olive"]),
        ("no quedan huevos ni leche", ["huevos", "leche"]),
        ("we r outta cereal, typical", ["cereal"]),
        ("we're out of sumac. need tahini too", ["sumac", "tahini"]),
        ("Aldi: bread, 6 eggs, za'atar", ["bread", "eggs", "za'atar"]),
        ("if ur going past the shop grab tahini", ["tahini"]),
        ("compra pan xfa y tb leche", ["pan", "leche"]),
        ("pick up the kids", []),
        ("we're out of the woods", []),
        ("we're out of time", []),
        ("don't buy milk", []),
        ("do we need milk?", []),
    ],
)
def test_things_are_the_bare_names_as_written(text, wanted):
    assert things(f"Ana: {text}") == wanted


@pytest.mark.parametrize("later", ["got the milk", "never mind the milk", "Got milk but no eggs"])
def test_a_later_message_drops_one_thing(later):
    [request] = notices("Ana: we're out of milk and eggs", f"Ben: {later}")
    assert (request.things, request.cites) == (("eggs",), (0, 1))


@pytest.mark.parametrize(
    "later",
    [
        "haven't got the milk yet",
        "have you got the milk?",
        "don't forget the milk",
        "got the bus, milk next",
    ],
)
def test_a_thing_stays_until_it_is_settled(later):
    assert notices("Ana: buy milk", f"Ben: {later}")[0].cites == (0,)


def test_a_request_with_nothing_left_is_gone():
    assert notices("Ana: can you get milk?", "Ben: bought the milk") == []


def test_a_thing_can_be_asked_for_again():
    [request] = notices("Ana: buy milk", "Ben: got the milk", "Ana: out of milk again")
    assert request.cites == (2,)


def test_the_meal_that_a_thing_is_for_is_no_plan():
    [request] = notices("Ana: can you get eggs for breakfast tomorrow")
    assert request.things == ("eggs",)

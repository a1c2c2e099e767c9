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


@pytest.mark.parametrize(
    "text",
    [
        "Tesco were out of sprouts so I got cabbage",
        "the bakery were out of rolls",
        "Aldi is out of eggs",
        "Rewe hat keine Milch mehr",
        "Il n'y avait plus de lait chez Lidl",
        "En Mercadona no queda leche",
        "Hol bitte die Pizza aus dem Ofen",
    ],
)
def test_what_a_shop_lacks_or_the_house_has_is_no_request(text):
    assert things(f"Ana: {text}") == []


@pytest.mark.parametrize("text", ["were out of milk", "hey were out of milk", "buy milk not cream"])
def test_a_hasty_request_is_still_one(text):
    assert things(f"Ana: {text}") == ["milk"]


EGGS = "Ana: we need milk and eggs"


@pytest.mark.parametrize(
    "lines",
    [
        [EGGS, "Ben: Got them"],
        [EGGS, "Ben: ok will do", "Ben: at the shop now", "Ben: done 👍"],
        [EGGS, "Ana: ah ok never mind then"],
        [EGGS, "Ben: we already have some"],
        [EGGS, "Ana: and sugar", "Ben: got everything x"],
        ["Ana: Wir brauchen Mehl", "Ben: hab ich gekauft"],
        ["Ana: Wir brauchen Mehl", "Ana: hat sich erledigt"],
        ["Ana: Il faut de la farine", "Ben: c'est fait"],
        ["Ana: Il faut de la farine", "Ana: ah laisse tomber"],
        ["Ana: Necesitamos harina", "Ben: ya la he comprado"],
        ["Ana: Necesitamos harina", "Ana: déjalo"],
    ],
)
def test_a_reply_that_names_nothing_settles_the_last_request(lines):
    assert things(*lines) == []


@pytest.mark.parametrize("reply", ["got everything except the eggs", "Got them but no eggs"])
def test_what_is_excepted_stays(reply):
    assert things(EGGS, f"Ben: {reply}") == ["eggs"]


@pytest.mark.parametrize(
    "later",
    [
        ["Ben: got it"],
        ["Ben: done?"],
        ["Ben: done with work"],
        ["Ben: never mind"],
        ["Ana: can you feed the cat", "Ben: done"],
        ["Ana: and hurry up"],
        ["Ana: and the chicken is in the oven"],
        ["Ana: and Tom?"],
        ["Ben: Tom too"],
        ["Ben: look at this cat", "Ben: and kittens"],
    ],
)
def test_other_talk_neither_settles_nor_adds(later):
    assert things(EGGS, *later) == ["milk", "eggs"]


@pytest.mark.parametrize(
    ("texts", "wanted"),
    [
        (["we need flour", "and tahini", "also lemons"], ("flour", "tahini", "lemons")),
        (["we need flour", "oh and sugar", "eggs"], ("flour", "sugar", "eggs")),
        (["Wir brauchen Mehl", "und Zucker", "Eier auch"], ("Mehl", "Zucker", "Eier")),
        (["Il faut du sel", "et du sucre", "du riz aussi"], ("sel", "sucre", "riz")),
        (["Necesitamos pan", "y azúcar", "también sal"], ("pan", "azúcar", "sal")),
    ],
)
def test_afterthoughts_join_the_request(texts, wanted):
    [request] = notices(*(f"Ana: {text}" for text in texts))
    assert (request.things, request.cites) == (wanted, (0, 1, 2))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Shopping list:\n- 6 pies\n- ham and pea soup", ["pies", "ham and pea soup"]),
        ("Can you get:\n1. tuna in oil\n2. ham & egg pie\nthanks", ["tuna", "ham & egg pie"]),
        ("Shopping list\nmilk\nbread and butter pudding", ["milk", "bread and butter pudding"]),
        ("• milk\n• eggs", ["milk", "eggs"]),
        ("Bitte mitbringen:\n- Milch\n- Brot und Butter", ["Milch", "Brot und Butter"]),
        ("Courses :\n- lait\n- yaourt miel et noix", ["lait", "yaourt miel et noix"]),
        ("Compra:\n- leche\n- pizza de atún y queso", ["leche", "pizza de atún y queso"]),
        ("we need mac and cheese and eggs", ["mac and cheese", "eggs"]),
        ("we need milk\nalso Tom called", ["milk"]),
        ("Packing list:\n- toothbrush\n- socks", []),
    ],
)
def test_a_line_of_a_list_is_one_thing(text, wanted):
    assert things(f"Ana: {text}") == wanted

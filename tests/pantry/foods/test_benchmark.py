from benchmarks.food_lines import (
    NOT_A_FOOD,
    Label,
    Outcome,
    fingerprint,
    load_labels,
    pair_up,
    summary,
)
from pantry.foods.catalogue import load_catalogue


def label(text, *foods):
    return Label(fingerprint(text), frozenset(foods))


def test_a_label_finds_its_line_despite_a_misread_letter_or_a_lost_code():
    labels = [label("4021 RED CABBAGE F"), label("OAT BISCUITS"), label("SHOE LACES")]
    assert pair_up(labels, ["OAT BISCUlTS", "TEA", "RED CABBAGE"]) == {
        0: "RED CABBAGE",
        1: "OAT BISCUlTS",
    }


def test_one_line_answers_only_one_label():
    assert len(pair_up([label("LEEKS"), label("LEEKS")], ["LEEKS"])) == 1


def test_a_wrong_match_costs_precision_and_a_missed_food_costs_recall():
    outcomes = [
        Outcome("a.jpg", label("LEEKS", "leeks"), True, "leeks"),
        Outcome("a.jpg", label("YUZU", "not in the catalogue"), True, None),
        Outcome("a.jpg", label("FIGS", "figs"), False, None),
        Outcome("a.jpg", label("CREAM TOP", NOT_A_FOOD), True, "cream"),
    ]
    assert summary(outcomes) == (
        "found 3/4 (75.0%), precision 1/2 (50.0%), recall 1/2 (50.0%), "
        "with lines not found 1/3 (33.3%)"
    )


def test_the_labels_name_foods_of_the_catalogue():
    named = {food for labels in load_labels().values() for each in labels for food in each.foods}
    known = {food.name for food in load_catalogue()}
    assert named - known == {NOT_A_FOOD, "not in the catalogue"}

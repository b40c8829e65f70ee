"""What a passage says of each value of a claim."""

import random
from itertools import pairwise
from typing import NamedTuple

import pytest

from toolkit.systems.verification.values import check, find


class Line(NamedTuple):
    text: str
    heading: str = ""


SOURCE = [
    Line("Orvane had sales of $8.4 million in 2021, up from $7 million in 2020."),
    Line("Its debt fell to $210,000 from $260,000."),
    Line("The paint division earned $3.1 million and the glass division earned $5.3 million."),
    Line("The notice period is 30 days.", "Porters"),
    Line("The notice period is 90 days.", "Surveyors"),
    Line("Room: Single; Price per night: $80; Beds: 1"),
    Line("Room: Suite; Price per night: $190; Beds: 3"),
    Line("parcel id: K-2210; weight kg: 1.5; sent on: 2022-03-09"),
    Line("Ines: I will send the draft on Thursday."),
    Line("The ferry leaves at 18:00."),
    Line("Guests may bring up to two dogs."),
    Line("In Lyon, a tram ticket costs €2."),
    Line("Repairs take 3 to 5 days."),
    Line("The fair has stalls for cheese, wine, bread and honey."),
]


def test_a_range_that_crosses_a_bound_conflicts_with_it():
    claims = [f"Repairs take {bound} days." for bound in ("at most 3", "at most 5", "4")]
    assert [check(each, SOURCE)[0].status for each in claims] == ["conflict", "loose", "loose"]


@pytest.mark.parametrize(
    ("claim", "right", "wrong", "said"),
    [
        ("Orvane had sales of {} in 2021.", "$8.4M", "$8.4 billion", "$8.4 million"),
        ("Sales were {} in 2020.", "$7 million", "$8.4 million", "$7 million"),
        ("The paint division earned {}.", "$3.1 million", "$5.3 million", "$3.1 million"),
        ("The notice period for porters is {}.", "30 days", "90 days", "30 days"),
        ("A suite costs {}.", "$190 a night", "$80 a night", "$190"),
        ("The suite has {} beds.", "three", "two", "3"),
        ("The parcel weighs {}.", "1,500 g", "15 kg", "1.5"),
        ("The parcel was sent on {}.", "9 March 2022", "3 September 2022", "2022-03-09"),
        ("Ines will send the draft on {}.", "Thursday", "Monday", "Thursday"),
        ("The ferry leaves at {}.", "6 pm", "6 am", "18:00"),
        ("Guests may bring {} dogs.", "at most 2", "at least two", "up to two"),
        ("Repairs take {}.", "three to five days", "3-8 days", "3 to 5 days"),
    ],
)
def test_a_value_is_met_and_another_in_its_place_conflicts(
    claim: str, right: str, wrong: str, said: str
) -> None:
    assert {finding.status for finding in check(claim.format(right), SOURCE)} == {"met"}
    conflict = next(f for f in check(claim.format(wrong), SOURCE) if f.status == "conflict")
    assert conflict.given and conflict.line
    assert (conflict.value.text, conflict.given.text) == (wrong, said)
    assert conflict.line.text[conflict.given.start : conflict.given.end] == said


@pytest.mark.parametrize(
    ("claim", "statuses"),
    [
        ("The debt fell from $260,000 to $210,000.", ["met", "met"]),
        ("The debt fell from $210,000 to $260,000.", ["conflict", "conflict"]),
        ("The debt fell by $50,000.", ["derived"]),
        ("The debt fell by $40,000.", ["lacking"]),
        ("The debt fell by $210,000.", ["loose"]),
        ("Sales grew 20%.", ["derived"]),
        ("A suite costs $110 more than a single room.", ["derived"]),
        ("The fair has four stalls.", ["derived"]),
        ("Repairs take 4 days.", ["loose"]),
        ("The steel division earned $9 million.", ["lacking"]),
        ("In Turin, a tram ticket costs €17.", ["lacking"]),
        ("The ferry does not leave at 19:00.", ["lacking"]),
        ("The notice period is 60 days.", ["lacking"]),
        ("The roof was mended in 90 days.", ["loose"]),
        ("The ferry is late.", []),
    ],
)
def test_statuses(claim: str, statuses: list[str]) -> None:
    assert [finding.status for finding in check(claim, SOURCE)] == statuses


def test_a_value_outside_the_lines_is_loose() -> None:
    claim = "The bridge is 2 km long."
    assert check(claim, SOURCE)[0].status == "lacking"
    assert check(claim, SOURCE, iter(find("It spans 2,000 m.")))[0].status == "loose"


def test_synonyms_tie_a_value_to_its_place() -> None:
    claim = "The ferry departs at 7 pm."
    assert check(claim, SOURCE)[0].status == "lacking"
    assert check(claim, SOURCE, synonyms={"depart": ["leav"]})[0].status == "conflict"


def test_each_row_of_a_table_keeps_its_own_value() -> None:
    chance = random.Random(0)
    for _ in range(50):
        towns = chance.sample(["Derby", "Hull", "Bath", "Ely", "Truro", "Ripon"], 4)
        counts = chance.sample(range(101, 990, 10), 4)
        rows = [
            Line(f"town: {town}; bikes sold: {n}") for town, n in zip(towns, counts, strict=True)
        ]
        assert check(f"{towns[0]} sold {counts[0]} bikes.", rows)[0].status == "met"
        (swapped,) = check(f"{towns[0]} sold {counts[1]} bikes.", rows)
        assert (swapped.status, swapped.line) == ("conflict", rows[0])


def test_any_text_has_ordered_values_and_never_conflicts_with_itself() -> None:
    chance = random.Random(0)
    pieces = (
        "0 1 5 12 31 000 200 2024 3.5 ½ ² ٣ one twenty hundred million half a third second first May "
        "Feb Friday \u017fix Q1 pm kg m days % $ € to and or between from over about per x T A Aero "
        "total more - - / : : , . ; ( + cats rose"
    )
    for _ in range(2000):
        words = chance.choices(pieces.split(), k=chance.randrange(1, 12))
        text = "".join(word + chance.choice(["", " ", " "]) for word in words)
        values = find(text)
        assert all(text[value.start : value.end] == value.text != "" for value in values), text
        assert all(one.end <= other.start for one, other in pairwise(values)), text
        findings = check(text, [Line(text)])
        assert [finding.value for finding in findings] == values
        assert not {"conflict", "lacking"} & {finding.status for finding in findings}, text


def test_of_two_values_from_different_rows_the_second_is_blamed() -> None:
    rows = [Line("Route: 12; Departs: 07:15"), Line("Route: 48; Departs: 17:30")]
    route, time = check("Route 48 departs at 7:15 am.", rows)
    assert (route.status, time.status, time.line) == ("loose", "conflict", rows[1])

"""Which values a text has, and when one follows from another."""

import random
import subprocess
import sys
from datetime import date, timedelta

import pytest

from toolkit.systems.verification.values import Value, find, follows
from toolkit.systems.verification.values.comparing import bearing
from toolkit.systems.verification.values.units import QUANTITY, convert, convertible
from toolkit.systems.verification.values.value import Bearing


def only(text: str) -> Value:
    (value,) = find(text)
    return value


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("It cost at least $4.2bn, or about 12% more.", ["at least $4.2bn", "about 12%"]),
        ("On May 5, 200 people came.", ["May 5", "200"]),
        ("They sold $ 3, 000 of stock.", ["$ 3, 000"]),
        ("Keys allow 600 requests per minute.", ["600 requests per minute"]),
        ("Refunds take 5 to 7 business days.", ["5 to 7 business days"]),
        ("Keep it between 2 and 8 °C.", ["between 2 and 8 °C"]),
        ("Profit fell from 380 to 310.", ["380", "310"]),
        (
            "Order A-1042 needs v2.1 and got HTTP 429 on the Aero 13.",
            ["A-1042", "v2.1", "HTTP 429", "Aero 13"],
        ),
        ("Take 2 tablets twice a day.", ["2", "twice a day"]),
        ("Bill B-2291 has 5 mg twice daily.", ["B-2291", "5 mg", "twice daily"]),
        ("sent: 2024-05-02T10:30:00Z", ["2024-05-02", "10:30:00Z"]),
        ("A screen of 240x320 pixels.", ["240", "320"]),
        ("Open Mon-Fri, 9-11 am.", ["Mon-Fri", "9-11 am"]),
        ("You must be 18 or older.", ["18 or older"]),
        ("It was the second time in 30 seconds.", ["second", "30 seconds"]),
        ("One passenger left in May.", ["One", "May"]),
        ("No one knows which one is one of them.", []),
        ("Theresa May said that they may march, and sat in the sun.", []),
        ("Wait a second. First, read the first-aid notes once more.", ["first"]),
        ("1. The warranty applies [2].", []),
    ],
)
def test_values_are_found_as_written(text: str, written: list[str]) -> None:
    assert [value.text for value in find(text)] == written


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("2,000 mg", "2 g"), ("one hour", "3600 seconds"), ("two weeks", "14 days"),
        ("half an hour", "30 min"), ("two decades", "20 years"), ("77°F", "25 degrees Celsius"),
        ("1 1/2 cups", "1.5 cups"), ("two and a half years", "30 months"), ("2 TB", "2,000 GB"),
        ("$35M", "35 million dollars"), ("USD 640,000,000", "$640 million"), ("4.2bn", "4,200,000,000"),
        ("half a million", "500k"), ("50 cents", "$0.50"), ("£20", "20 pounds"), ("€ 20", "20 EUR"),
        ("two hundred and five", "205"), ("a dozen", "twelve"), ("3, 000", "3,000"), ("₹1,50,000", "150,000 rupees"),
        ("12 per cent", "12%"), ("three-quarters", "75%"), ("50 basis points", "0.5 percentage points"),
        ("twenty-first", "21st"), ("twice daily", "2 times per day"), ("$10 a month", "$120 per year"),
        ("18:00", "6 pm"), ("08:00 am", "8 a.m."), ("noon", "12:00 pm"), ("midnight", "00:00"),
        ("2023-05-17", "17 May 2023"), ("Sept. 3rd, 2021", "3rd of September 2021"), ("2024-03", "March 2024"),
        ("01/02/2024", "1 February 2024"), ("01/02/2024", "January 2, 2024"),
        ("Q3 2020", "third quarter of 2020"), ("2019-20", "2019 to 2020"), ("May 3-5", "3-5 May"),
        ("$2-3 million", "between $2 million and $3 million"), ("9-11 am", "09:00-11:00"), ("11-2 pm", "11 am to 2 pm"),
        ("no more than 5 kg", "up to 5 kg"), ("18+", "at least 18"), ("no later than 30 days", "within 30 days"), ("A-1042", "A1042"),
        ("revenue (USD millions): 4.2", "$4.2 million"), ("weight kg: 1.2", "1,200 g"),
    ],
)  # fmt: skip
def test_a_value_follows_from_itself_in_another_notation(one: str, other: str) -> None:
    assert follows(only(one), only(other))
    assert follows(only(other), only(one))


@pytest.mark.parametrize(
    ("vague", "exact"),
    [
        ("$4 billion", "$4.2 billion"), ("23%", "22.7%"), ("2,000 people", "1,987 people"),
        ("about 100 km", "94 km"), ("over 100", "120"), ("under $1,000", "$400"), ("within a week", "3 days"),
        ("May 2023", "17 May 2023"), ("2023", "2023-05-17"), ("Wednesday", "2023-05-17"),
        ("Q2 2023", "May 2023"), ("the 1990s", "1994"), ("before 2010", "2007"),
    ],
)  # fmt: skip
def test_a_vague_value_follows_from_an_exact_one_only(vague: str, exact: str) -> None:
    assert follows(only(vague), only(exact))
    assert not follows(only(exact), only(vague))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("500 mcg", "500 mg"), ("10 am", "10 pm"), ("at least 2 days", "at most 2 days"),
        ("$7 billion", "$7 million"), ("$20", "€20"), ("within 60 days", "within 30 days"),
        ("30 days", "34 days"), ("2010", "2013"), ("8000", "8080"), ("-5°C", "5°C"),
        ("2027-10-30", "30 November 2027"), ("before 2 pm", "after 2 pm"), ("3-5 days", "5-7 days"),
        ("60 calls per hour", "60 calls per minute"), ("v2.1", "v2.2"), ("HTTP 429", "HTTP 503"),
    ],
)  # fmt: skip
def test_values_differ(one: str, other: str) -> None:
    assert bearing(only(one), only(other)) == bearing(only(other), only(one)) == Bearing.DIFFERS


@pytest.mark.parametrize(
    ("stated", "text"),
    [("98.7%", "98. 7 per cent"), ("$3,500", "$ 3, 500"), ("5 million", "5m"), ("20°C", "5 to 35°C"), ("31 days", "one month")],
)  # fmt: skip
def test_a_possible_reading_neither_confirms_nor_differs(stated: str, text: str) -> None:
    assert {bearing(only(stated), given) for given in find(text)} == {Bearing.UNCLEAR}


def test_a_day_and_a_count_are_never_one_number() -> None:
    assert (
        max(bearing(only("5,200"), given) for given in find("May 5, 200 people")) == Bearing.DIFFERS
    )


def test_every_unit_converts_there_and_back() -> None:
    for unit in QUANTITY:
        for other in (other for other in QUANTITY if convertible(unit, other)):
            assert convert(convert(7, unit, other), other, unit) == pytest.approx(7, rel=1e-4)


def test_dates_agree_in_any_notation_and_differ_from_the_next_day() -> None:
    chance = random.Random(0)
    forms = (
        "%Y-%m-%d",
        "%d %B %Y",
        "%B %d, %Y",
        "%b %d %Y",
        "%A, %d %b %Y",
        "%d-%b-%Y",
        "%Y/%m/%d",
    )
    for _ in range(300):
        day = date(1900, 1, 1) + timedelta(chance.randrange(60_000))
        stated, given = (only(day.strftime(chance.choice(forms))) for _ in range(2))
        assert follows(stated, given)
        assert not follows(stated, only((day + timedelta(1)).strftime(chance.choice(forms))))


def test_sums_agree_in_any_notation_and_differ_from_ten_times_as_much() -> None:
    chance = random.Random(0)

    def written(thousands: int) -> Value:
        number = chance.choice(
            [f"{thousands * 1000:,}", f"{thousands}k", f"{thousands / 1000} million"]
        )
        return only(chance.choice(["${}", "USD {}", "{} dollars"]).format(number))

    for thousands in chance.sample(range(1, 90_000), 300):
        assert follows(written(thousands), written(thousands))
        assert not follows(written(thousands), written(thousands * 10))


def test_pint_is_loaded_only_to_convert() -> None:
    program = """
import sys
from toolkit.systems.verification.values import find, follows
days, same, weight, weeks = find("14 days, fourteen days, 14 kg, 2 weeks")
assert follows(days, same) and not follows(days, weight) and "pint" not in sys.modules
assert follows(days, weeks) and "pint" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)

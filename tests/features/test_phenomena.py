"""Each phenomenon, on a pair that has it and a pair that nearly does."""

import pytest

from toolkit import Workspace

# feature, a pair with it, a near miss. A bar parts the text from the hypothesis.
CASES = [
    ("full_overlap", "The cook thanked the guest.|The guest thanked the cook.", "The cook thanked the guest.|The cook thanked the maid."),
    ("subsequence", "The cook near the guest smiled.|The guest smiled.", "The cook near the guest smiled.|The cook smiled."),
    ("constituent", "The cook said that the guest smiled.|The guest smiled.", "The cook near the guest smiled.|The guest smiled."),
    ("constituent", "If the guest smiled, the cook left.|The guest smiled.", "If the friend of the guest smiled, the cook left.|The guest smiled."),
    ("constituent", "If the artist slept, the actor ran.|The artist slept.", "If the artist slept, the actor ran.|The artist ran."),
    ("constituent", "If the guest smiled, the cook left.|The cook left.", "The cook left the kitchen.|The cook left."),
    ("constituent", "If the actor slept, the judge saw the artist.|The actor slept.", "If the actor slept, the judge saw the artist.|The judge saw."),
    ("constituent", "Whether or not it rains, the match is off.|It rains.", "Whether or not it rains, the match is off.|Not it."),
    ("constituent", "In case the guest waited, the cook stayed.|The cook stayed.", "In case the guest waited, the cook stayed.|Waited the cook."),
    ("constituent", "When the guest smiled, the cook left.|The guest smiled.", "When the guest smiled, the cook left.|Smiled the cook."),
    ("constituent", "The guest smiled and the cook left.|The guest smiled.", "The guest and the cook left.|The cook left."),
    ("constituent", "The cook left because the guest smiled.|The cook left.", "The cook saw the guest who smiled.|The cook saw the guest."),
    ("negation_in_text", "The cook didn't leave.|The cook left.", "The cook not only sang but also danced.|The cook did not leave."),
    ("negation_in_hypothesis", "The cook left.|Nobody left.", "The cook never left.|The cook left."),
    ("negation_in_hypothesis", "The cook left.|The cook cannot leave.", "The cook left.|The cook tied a knot."),
    ("downward_context", "No poodle barked.|No dog barked.", "A poodle barked.|A dog barked."),
    ("passive", "The soup was eaten by the guest.|The guest ate.", "The guest has eaten the soup.|The guest ate."),
    ("swapped_roles", "The cook thanked the guest.|The guest thanked the cook.", "The cook thanked the guest.|The guest was thanked by the cook."),
    ("swapped_roles", "The bank bought the firm.|The firm purchased the bank.", "The bank bought the firm.|The bank purchased the firm."),
    ("unmatched_subject", "The cook sold the van.|The pilot sold the van.", "The cook sold the van.|The cook sold the piano."),
    ("unmatched_entity", "Maria flew to Lisbon.|Maria flew to Madrid.", "Maria flew to Lisbon.|Maria flew to a conference."),
    ("unmatched_number", "The cook bought three eggs.|The cook bought five eggs.", "The cook bought three eggs.|The cook bought 3 eggs."),
    ("unmatched_number", "The mill employs 2,000 people.|The mill employs 200 people.", "The mill employs 2,000 people.|The mill employs 2000 people."),
    ("unmatched_verb", "The cook bought a van.|The cook painted a van.", "The cook bought a van.|The cook purchased a van."),
    ("synonym", "The cook bought a car.|The cook bought an automobile.", "The cook bought a car.|The cook bought a piano."),
    ("antonym", "The soup is hot.|The soup is cold.", "The soup is hot.|The soup is salty."),
    ("hypernym", "The girl fed a dog.|The girl fed an animal.", "The girl fed an animal.|The girl fed a dog."),
    ("hyponym", "The girl fed an animal.|The girl fed a dog.", "The girl fed a dog.|The girl fed an animal."),
    ("modal", "The cook may leave.|The cook leaves.", "The cook will leave in May.|The cook leaves."),
    ("modal", "The cook can't leave.|The cook leaves.", "The cook won't leave.|The cook says she'll leave."),
    ("non_factive", "The cook claims that the guest left.|The guest left.", "The cook knows that the guest left.|The cook claimed the prize."),
    ("conditional", "The cook leaves unless it rains.|The cook leaves.", "The cook leaves because it rains.|The cook provided soup."),
    ("superlative", "Maria is the tallest pilot.|Maria is a pilot.", "Maria is taller than most pilots.|Maria is a pilot."),
    ("superlative", "It is the most expensive van.|It is a van.", "It costs at least ten dollars.|It is a van."),
    ("quantifier", "Every guest left.|A guest left.", "The most famous guest left.|A guest left."),
    ("apposition", "Maria, the pilot, left early.|Maria left.", "Maria is the pilot.|Maria left."),
    ("coordination", "The cook and the guest left.|The cook left.", "The cook left with the guest.|The cook left."),
    ("relative_clause", "The cook who sang left.|The cook left.", "The cook said that she sang.|The cook left."),
    ("several_sentences", "The cook sang. The guest left.|The cook sang.", "Dr. Silva sang.|The doctor sang. The guest left."),
]  # fmt: skip
PAIRS = list(dict.fromkeys(pair for _, *pairs in CASES for pair in pairs))


def rows(**fields):
    return [
        {"id": pair, **dict(zip(("text", "hypothesis"), pair.split("|"), strict=True)), **fields}
        for pair in PAIRS
    ]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("features") / "features.duckdb")
    workspace.build_db(rows(label="entailment"), name="labelled", systems="always-true")
    workspace.build_db(rows(), name="unlabelled", systems="always-true")
    return workspace


def features_of(workspace, dataset):
    query = "select * exclude (dataset) from pair_features where dataset = $name"
    return {row["pair_id"]: row for row in workspace.sql(query, {"name": dataset})}


@pytest.fixture(scope="module")
def features(built):
    return features_of(built, "labelled")


@pytest.mark.parametrize(("feature", "pair", "near_miss"), CASES)
def test_a_phenomenon_is_told_from_a_near_miss(features, feature, pair, near_miss):
    assert (features[pair][feature], features[near_miss][feature]) == (True, False)


def test_every_built_in_slice_has_a_case(built):
    assert {row["condition"] for row in built.slices()} == {feature for feature, *_ in CASES}


def test_lengths_and_overlap_leave_out_punctuation(features):
    row = features["The cook thanked the guest.|The cook thanked the maid."]
    assert (row["text_length"], row["hypothesis_length"], row["overlap"]) == (5, 5, 0.8)
    assert (row["text_length_band"], row["overlap_band"]) == ("0-14", "75-99%")


def test_features_are_the_same_without_gold(built, features):
    assert len(features) == len(PAIRS)
    assert features_of(built, "unlabelled") == features

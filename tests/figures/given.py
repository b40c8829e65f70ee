E, N, C = "entailment", "neutral", "contradiction"
GOLDS = [E, E, N, N, N, C, C, C]
TAGS = ["a; b", "a", "b;b;", "", "a", "c", "", "b"]
# Five votes each. People disagree on the pairs 4 and 7.
VOTES = [[g] * 5 for g in GOLDS]
VOTES[3], VOTES[6], VOTES[0] = [N, N, N, E, C], [C, C, C, N, N], [E, E, E, E, N]
PAIRS = [
    {
        "id": n + 1,
        "premise": f"Ann has {n + 2} cats.",
        "hypothesis": "Ann has a pet.",
        "gold_label": GOLDS[n],
        "annotator_labels": VOTES[n],
        "tags": TAGS[n],
        "topics": ["x", "y"][: n % 3],
        "genre": "PQ"[n % 2],
    }
    for n in range(8)
]
# It errs on the pairs 4, 6 and 7.
PROBABILITIES = [
    [0.9, 0.05, 0.05],
    [0.45, 0.3, 0.25],
    [0.1, 0.8, 0.1],
    [0.92, 0.04, 0.04],
    [0.2, 0.5, 0.3],
    [0.1, 0.6, 0.3],
    [0.0, 0.7, 0.3],
    [0.0, 0.0, 1.0],
]
FINE = [*GOLDS[:7], N]


def picked(rows, columns):
    return [tuple(row[name] for name in columns.split()) for row in rows]

"""Two simple checkers of answers, imported as runs so that `eval` measures them."""

from collections import defaultdict

from toolkit import Workspace
from toolkit.readers.answers import Document
from toolkit.result import Row
from toolkit.systems.verification import terms
from toolkit.systems.verification.sources import Sources

# A claim's first verdict is on its wide passage. It has none if rules settled the claim.
_CLAIMS = """
    select answer_id, c.hypothesis, arg_max(v.score, length(v.passage)) as score
    from claims as c left join claim_verdicts as v using (system, dataset, answer_id, start_offset)
    where system = 'neural' and dataset = $name
    group by answer_id, start_offset, c.hypothesis
    order by all
"""
_SCORES = "select pair_id, score from predictions where system = 'neural' and dataset = $name"


def areas(workspace: Workspace, name: str) -> Row:
    """The AUC of each baseline on a set that `neural` has checked."""
    answers = list(workspace.sql("from answers where dataset = $name", {"name": name}))
    scores = {
        "shared words": {each["answer_id"]: _shared(each) for each in answers},
        "bare model": _bare(workspace, name, answers),
    }
    found = {}
    for title, own in scores.items():
        run = [{"id": key, "score": score} for key, score in own.items()]
        system = title.replace(" ", "-")
        workspace.import_run(run, name, as_name=system, replace=True, insist=True)
        found[f"AUC, {title}"] = workspace.eval(system, name)[0]["auc"]
    return found


def _shared(answer: Row) -> float:
    known = {term for each in answer["documents"] for term in terms.terms_of(each["text"])}
    own = terms.terms_of(answer["answer"])
    return sum(term in known for term in own) / max(len(own), 1)


def _bare(workspace: Workspace, name: str, answers: list[Row]) -> dict[str, float]:
    claims = [dict(row) for row in workspace.sql(_CLAIMS, {"name": name})]
    documents = {each["answer_id"]: each["documents"] for each in answers}
    unasked = [
        {"id": n, "text": _passage(x, documents[x["answer_id"]]), "hypothesis": x["hypothesis"]}
        for n, x in enumerate(claims)
        if x["score"] is None
    ]
    if unasked:
        rest = f"{name}_unasked"
        workspace.build_db(unasked, name=rest, systems="neural", replace=True)
        for row in workspace.sql(_SCORES, {"name": rest}):
            claims[int(row["pair_id"])]["score"] = row["score"]
    scores = defaultdict(list)
    for claim in claims:
        scores[claim["answer_id"]].append(claim["score"])
    return {key: min(scores[key], default=1.0) for key in documents}


def _passage(claim: Row, documents: list[Row]) -> str:
    index = Sources([Document(**each) for each in documents]).index
    query = {term: {term: 1.0} for term in terms.terms_of(claim["hypothesis"])}
    return index.passage(query).text or "Nothing."

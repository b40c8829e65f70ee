"""What a user of format 2 did. Run by `record.py` with that release's code, inside `inputs/`."""

CHECKPOINT = "cross-encoder/nli-MiniLM2-L6-H768"
FUNCTION = "own_model:overlap"

# The arguments of `build_db` that load each source.
SOURCES = {
    "town": {"source": "town.csv"},
    "harbour": {"source": "harbour.jsonl", "skip_bad": True},
    "habits": {"source": "habits.csv"},
    "notes": {"corpus": "notes.txt"},
}
# The datasets on which each of the user's systems is scored.
TRAINED = {"my-graph": ["town", "harbour"], "my-evidence": ["harbour", "habits"]}
VARIANTS = {"dep-low": ["town", "harbour"]}
CLAIMS = ["The brewery bought the mill.", "Divers found tin.", "The ferry carried sheep."]

# `metrics` is the name of one of this release's views, and `findings` one that a later may want.
OWN_OBJECTS = """
    insert into user_words values ('non_factive', 'whisper');
    insert into user_synonyms values ('moor', 'berth', 'v', 'en'), ('tar', 'pitch', null, null);
    create table remarks (dataset text, pair_id text, remark text, stars integer);
    insert into remarks values ('town', '3', 'Roles “swapped”', 2), ('harbour', '007', null, 5);
    comment on table remarks is 'What I noticed';
    create view my_predictions as select * from predictions;
    drop view metrics;
    create table metrics (name text, value double);
    insert into metrics values ('budget', 12.5), ('hours', 3);
    create view findings as
        select dataset, pair_id, hypothesis, remark from remarks join pairs using (dataset, pair_id);
"""
OWN_NAMES = ["remarks", "my_predictions", "metrics", "findings", "user_words", "user_synonyms"]


def build(workspace):
    workspace.build_db("town.csv", systems="dep")
    workspace.sql(OWN_OBJECTS, write=True)
    workspace.build_db("town.csv")
    workspace.build_db("harbour.jsonl", skip_bad=True)
    workspace.build_db("habits.csv", systems="evidence")
    workspace.build_db("votes.jsonl", systems="dep", labels="entailment,neutral,contradiction")
    workspace.build_db(corpus="notes.txt")
    workspace.import_run("mine.csv", "town", as_name="mine")
    workspace.import_run("partial.csv", "harbour", as_name="bert:large", partial=True)
    workspace.annotate(
        "habits", 1, gold="contradiction", note="“Used to” says that he has stopped."
    )
    workspace.annotate("harbour", "007", note="Checked twice.")
    workspace.train("graph", "town", as_name="my-graph")
    workspace.train("evidence", "town", as_name="my-evidence")
    for system, datasets in TRAINED.items():
        workspace.score(system, datasets)
    workspace.score("dep", VARIANTS["dep-low"], as_name="dep-low", threshold=0.3)
    workspace.score("neural", model=CHECKPOINT, precision="float32")
    workspace.score(FUNCTION, ["town", "habits"])
    workspace.score("hybrid", "habits", over=FUNCTION, as_name="mended")
    workspace.add_slice("river", where="(meta ->> 'topic') = 'river' and not passive")
    workspace.add_slice("picked", ids=["007", "h5"], dataset="harbour")
    workspace.probe("habits", ["dep", FUNCTION])
    workspace.why("town", [1, 6, 10], system=FUNCTION, budget=12)
    workspace.why("town", 8, system="evidence", budget=12)
    workspace.verify(file="replies.jsonl", system=["evidence", FUNCTION])
    workspace.verify(file="replies.jsonl", system="hybrid", model=CHECKPOINT, precision="float32")
    # This release let a set of answers take the name of a dataset.
    workspace.verify(file="chats.jsonl", name="harbour")

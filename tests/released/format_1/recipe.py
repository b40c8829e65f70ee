"""What a user of format 1 did. Run by `record.py` with that release's code, inside `inputs/`."""

CHECKPOINT = "cross-encoder/nli-MiniLM2-L6-H768"

# The arguments of `build_db` that load each source.
SOURCES = {
    "town": {"source": "town.csv"},
    "harbour": {"source": "harbour.jsonl", "skip_bad": True},
    "notes": {"corpus": "notes.txt"},
}
# The datasets on which each of the user's systems is scored.
TRAINED = {"my-graph": ["town", "harbour"], "my-evidence": ["harbour"]}
VARIANTS = {"dep-low": ["town", "harbour"]}
CLAIMS = ["The brewery bought the mill.", "Divers found tin.", "The ferry carried sheep."]

# `metrics` and `annotations` are names that a later release may want for its own views.
OWN_OBJECTS = """
    insert into user_words values ('non_factive', 'whisper');
    insert into user_synonyms values ('moor', 'berth', 'v', 'en'), ('tar', 'pitch', null, null);
    create table remarks (dataset text, pair_id text, remark text, stars integer);
    insert into remarks values ('town', '3', 'Roles “swapped”', 2), ('harbour', '007', null, 5);
    comment on table remarks is 'What I noticed';
    create view my_predictions as select * from predictions;
    create table metrics (name text, value double);
    insert into metrics values ('budget', 12.5), ('hours', 3);
    create view annotations as
        select dataset, pair_id, hypothesis, remark from remarks join pairs using (dataset, pair_id);
"""
OWN_NAMES = ["remarks", "my_predictions", "metrics", "annotations", "user_words", "user_synonyms"]


def build(workspace):
    workspace.build_db("town.csv", systems="dep")
    workspace.sql(OWN_OBJECTS, write=True)
    workspace.build_db("town.csv")
    workspace.build_db("harbour.jsonl", skip_bad=True)
    workspace.build_db(corpus="notes.txt")
    workspace.import_run("mine.csv", "town", as_name="mine")
    workspace.import_run("partial.csv", "harbour", as_name="bert:large", partial=True)
    workspace.train("graph", "town", as_name="my-graph")
    workspace.train("evidence", "town", as_name="my-evidence")
    for system, datasets in TRAINED.items():
        workspace.score(system, datasets)
    workspace.score("dep", as_name="dep-low", threshold=0.3)
    workspace.score("neural", model=CHECKPOINT)
    workspace.add_slice("river", where="(meta ->> 'topic') = 'river' and not passive")
    workspace.add_slice("picked", ids=["007", "h5"], dataset="harbour")

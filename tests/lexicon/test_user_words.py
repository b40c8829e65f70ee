"""The words that a user adds to the lists."""

import duckdb
import pytest

from toolkit import ToolkitError
from toolkit.db import connection
from toolkit.lexicon import word_lists


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("'entity_persn', 'chap'", "Did you mean 'entity_person'"),
        ("null, 'hardly'", "list '', which does not exist"),
        ("'negator', null", "has no lemma"),
    ],
)
def test_a_row_that_no_rule_reads_is_refused(workspace, row, message):
    with connection.writing(workspace.path) as db:
        db.execute(f"insert into user_words values ({row})")
        with pytest.raises(ToolkitError, match=message):
            word_lists.users_own(db)


@pytest.mark.slow
def test_a_misspelt_list_stops_scoring_and_costs_no_run_until_it_is_mended(workspace, caplog):
    row, message = "'negators', 'hardly'", "list 'negators'.*Did you mean 'negator'.*sql --write"
    figures = workspace.eval()
    workspace.sql(f"insert into user_words values ({row})", write=True)
    assert "user_words" in caplog.text
    with pytest.raises(ToolkitError, match=message):
        workspace.score("dep")
    with pytest.raises(ToolkitError, match=message):
        workspace.judge("Ann left.", "Ann left.", "dep")
    assert workspace.eval() == figures
    workspace.sql("delete from user_words", write=True)
    assert workspace.score("dep") == workspace.eval("dep")
    assert workspace.eval() == figures


@pytest.mark.slow
def test_another_clients_words_are_taken_up_by_the_next_command_that_writes(workspace):
    def shown():
        return {row["system"] for row in workspace.sql("from predictions")}

    with duckdb.connect(workspace.path) as client:
        client.execute("insert into user_words values ('unit', 'Furlong'), ('entity_date', 'day')")
    assert "dep" in shown()
    workspace.add_slice("all", where="true")
    assert "dep" not in shown()
    assert "always-true" in shown()
    workspace.eval("dep")
    assert "dep" in shown()
    workspace.remove(datasets="sample")
    assert len(workspace.sql("from user_words")) == 2

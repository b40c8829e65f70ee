-- Whether each two of a list of labels agree. Nulls are passed over.
-- noqa: disable=all
create or replace macro _store.all_agree(labels) as
not list_contains(
    flatten([
        [_store.agree(one, other) for other in list_distinct(labels)]
        for one in list_distinct(labels)
    ]),
    false
)

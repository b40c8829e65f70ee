-- One row is a pair that is being scored: those from first_pair to last_pair, or else all.
select
    pair_key,
    task,
    text_parse,
    hypothesis_parse
from _store.all_pairs
where
    pair_key >= coalesce(getvariable('first_pair'), 0)
    and pair_key <= coalesce(getvariable('last_pair'), 2147483647)

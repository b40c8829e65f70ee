-- One row is a pair in the batch, with its two parses and without its gold label.
-- Parameters: $first_pair, $last_pair.
select
    pair_key,
    task,
    text_parse,
    hypothesis_parse
from _store.all_pairs
where pair_key between $first_pair and $last_pair

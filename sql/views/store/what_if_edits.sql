-- One row is an edit of a pair with a system's verdict, beside its verdict on the pair as it is.
-- Edits are left out once the system's run, or the dataset's parser, is another. A deletion that
-- leaves a grammatical sentence is stored as an omission.
select
    e.system,
    d.name as dataset,
    p.pair_id,
    p.position,
    e.pair_key,
    if(e.side = 'text', sides.text_parse, sides.hypothesis_parse) as parse_id,
    e.side,
    if(e.edit = 'omission', 'deletion', e.edit) as edit,
    e.edit != 'deletion' as is_grammatical,
    coalesce(original.support - e.support < _store.least_drop(), false) as is_slight,
    e.tokens,
    e.head,
    e.words,
    e.replacement,
    e.text_id,
    e.hypothesis_id,
    e.label,
    original.label as original_label,
    original.score - e.score as effect
from _store.what_ifs as e
inner join _store.what_ifs as original
    on e.system = original.system and e.pair_key = original.pair_key
inner join _store.pairs as p on e.pair_key = p.pair_key
inner join _store.all_pairs as sides on e.pair_key = sides.pair_key
inner join _store.datasets as d on p.dataset_id = d.dataset_id and e.parser_id = d.parser_id
left join _store.runs as r on e.system = r.system and d.dataset_id = r.dataset_id
where
    e.side is not null and original.side is null
    and (r.run_id is null or r.fingerprint = e.fingerprint)

-- The synonyms behind false positives, and how often each led to a true one.
-- Parameters: system, dataset, top (20).
with substitutions as (
    select
        system,
        dataset,
        pair_id,
        unnest([head, dependent]) as hypothesis_word,
        unnest([text_head, text_dependent]) as text_word
    from matches
    where match_type = 'synonym'
    union distinct
    select
        system,
        dataset,
        pair_id,
        lower(hypothesis_node) as hypothesis_word,
        lower(text_node) as text_word
    from alignments
    where relation = 'synonym'
)

select
    s.system,
    s.hypothesis_word,
    s.text_word,
    count(*) filter (not x.correct) as false_positives,
    count(*) filter (x.correct) as true_positives,
    min(x.dataset || ' ' || x.pair_id) filter (not x.correct) as example
from substitutions as s
inner join predictions as x
    on s.system = x.system and s.dataset = x.dataset and s.pair_id = x.pair_id
where
    x.label = 'entailment' and s.hypothesis_word != s.text_word
    and s.system = coalesce(getvariable('system'), s.system)
    and _store.is_chosen(getvariable('dataset'), s.dataset)
group by s.system, s.hypothesis_word, s.text_word
having false_positives > 0
order by
    false_positives desc, true_positives asc, s.system asc, s.hypothesis_word asc, s.text_word asc
limit coalesce(getvariable('top')::int, 20)

-- One row is a node, with what the checks need to know of it. Python adds its stem and value.
with copular as (
    select distinct
        parse_id,
        head as token
    from temp.batch_words
    where dep = 'cop'
)

select
    s.parse_id,
    s.node,
    t.sentence,
    s.phrase,
    s.lemma,
    w.lemma as head_lemma,
    if(t.pos = 'NUM' or regexp_matches(s.lemma, '^[\d.,]+_m\.?$'), s.lemma, null) as numeral,
    s.parts,
    w.pos,
    t.entity,
    case
        when numeral is not null then 'number'
        when t.entity in ('DATE', 'TIME') then 'time'
        when t.entity = 'PERSON' then 'person'
        when t.entity in ('GPE', 'LOC', 'FAC') then 'place'
        when t.entity = 'ORG' then 'organisation'
        when t.pos = 'PROPN' or t.entity = 'NORP' then 'name'
        when w.pos = 'n' then 'noun'
        when w.pos = 'v' then 'verb'
        when w.pos = 'a' then 'adjective'
        when w.pos = 'r' then 'adverb'
        else 'other'
    end as class,
    coalesce(w.pos = 'v', false) or copular.token is not null as is_predicate,
    if(numeral is not null, b.bound, null) as bound,
    n.negator,
    f.non_factive,
    most.superlative
from temp.node_spans as s
inner join temp.batch_words as w on s.parse_id = w.parse_id and s.node = w.token
inner join temp.batch_trees as t on s.parse_id = t.parse_id and s.node = t.token
left join temp.bounded_tokens as b on s.parse_id = b.parse_id and s.first_token = b.token
left join copular on s.parse_id = copular.parse_id and s.node = copular.token
left join temp.negated_nodes as n on s.parse_id = n.parse_id and s.node = n.node
left join temp.non_factive_nodes as f on s.parse_id = f.parse_id and s.node = f.node
left join temp.superlative_nodes as most on s.parse_id = most.parse_id and s.node = most.node
order by s.parse_id, s.node

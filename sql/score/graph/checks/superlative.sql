-- One row is a superlative of the hypothesis that drops restrictions which the text puts on it:
-- "the tallest tower in Japan" from "the tallest tower in western Japan".
with recursive restrictions as (
    select
        a.pair_key,
        a.h.node as noun,
        degree.phrase || ' ' || a.h.phrase as hypothesis_words,
        a.t.parse_id,
        a.t.node,
        0 as depth
    from temp.aligned_nodes as a
    inner join _store.nodes as degree
        on a.h.parse_id = degree.parse_id and a.h.superlative = degree.node
    where a.h.pos = 'n' and a.relation not in ('pos', 'none')
    union
    select
        r.pair_key,
        r.noun,
        r.hypothesis_words,
        r.parse_id,
        e.dependent as node,
        r.depth + 1 as depth
    from restrictions as r
    inner join _store.edges as e on r.parse_id = e.parse_id and r.node = e.head
    where r.depth < 3 and e.label not in ('subj', 'and', 'or', 'but')
),

-- A collapsed name is kept only if all of it is: "Japan" does not keep "Western Japan".
kept as (
    select
        a.pair_key,
        a.t.node
    from temp.aligned_nodes as a
    where a.relation not in ('pos', 'none')
    group by all
    having
        bool_or(a.relation != 'part')
        or list_has_all(flatten(list(a.h.parts)), any_value(a.t.parts))
)

select
    r.pair_key,
    r.hypothesis_words,
    string_agg(distinct n.phrase, ', ' order by n.phrase) as text_words
from restrictions as r
anti join kept on r.pair_key = kept.pair_key and r.node = kept.node
inner join _store.nodes as n on r.parse_id = n.parse_id and r.node = n.node
where r.depth > 0 and n.lemma not in ('most', 'least')
group by r.pair_key, r.noun, r.hypothesis_words

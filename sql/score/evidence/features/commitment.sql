-- One row is a way in which the text does not commit to a predicate that the hypothesis asserts.
with present as (
    select distinct
        pair_key,
        if(dep in ('aux', 'auxpass', 'cop'), head, token) as token
    from temp.pair_words
    -- "Has smoked" speaks of the past.
    where side = 'hypothesis' and tag in ('VBP', 'VBZ') and not (lemma = 'have' and dep = 'aux')
)

select
    s.pair_key,
    'under_' || u.kind as feature,
    1 as value,
    min(u.cue || ' ... ' || s.t.phrase) as words
from temp.supported_nodes as s
inner join temp.unasserted_clauses as u
    on s.pair_key = u.pair_key and s.t.node = u.token and u.side = 'text'
anti join temp.unasserted_clauses as own
    on
        s.pair_key = own.pair_key
        and s.h.node = own.token
        and own.side = 'hypothesis'
        and u.kind = own.kind
inner join temp.pair_words as verb
    on s.pair_key = verb.pair_key and s.h.node = verb.token and verb.side = 'hypothesis'
left join temp.downward_words as downward
    on s.pair_key = downward.pair_key and s.t.node = downward.token and downward.side = 'text'
left join temp.downward_words as denied
    on verb.pair_key = denied.pair_key and verb.token = denied.token and verb.side = denied.side
left join present on verb.pair_key = present.pair_key and verb.token = present.token
where
    _store.is_supported(s.support) and case u.kind
        -- "Not a car or a bike" does give "not a car".
        when 'alternative' then downward.pair_key is null
        when 'denial' then s.h.is_predicate and s.h.negator is null and denied.pair_key is null
        -- What is yet to happen may be told in the present tense, but not in the past.
        when 'future' then s.h.is_predicate and verb.tag = 'VBD'
        when 'ending' then s.h.negator is null and verb.tag in ('VBP', 'VBZ')
        when 'past' then s.h.negator is null and present.token is not null
        when 'exception' then denied.pair_key is null and verb.dep in ('nsubj', 'npadvmod', 'dobj')
        else s.h.is_predicate
    end
group by s.pair_key, feature

-- One row is a loose word of the text, t, with the one that takes its place, h, and what that is to
-- it: same, close, similar, broader, narrower, opposite, sister, number, name, pronoun, degree
-- or unrelated. Each word has at most one counterpart, the best related.
with lists as (
    select
        lemma,
        list(list) as names
    from temp.batch_lists
    where
        list in (
            'implies', 'opposite_prepositions', 'sisters', 'vague_preposition', 'unit',
            'anyone', 'anything'
        )
    group by lemma
),

referents as (
    select distinct
        m.pair_key,
        m.mention as node,
        n.head_lemma
    from temp.mentions as m
    inner join temp.pair_nodes as n
        on m.pair_key = n.pair_key and m.node = n.node and not n.in_hypothesis
),

related as (
    select
        c.*,
        c.t.tag in ('PRP', 'PRP$') as from_pronoun,
        c.h.tag in ('PRP', 'PRP$') as to_pronoun,
        c.h.lemma in ('it', 'they', 'its', 'their') as to_neuter,
        c.t.class in ('person', 'place', 'organisation', 'name') as from_name,
        c.h.class in ('person', 'place', 'organisation', 'name') as to_name,
        'implies' in forward.names as is_implied,
        'implies' in backward.names as is_implying,
        'anyone' in was.names as from_anyone,
        'anyone' in becomes.names as to_anyone,
        'anything' in was.names as from_anything,
        'anything' in becomes.names as to_anything,
        if(c.t.lemma < c.h.lemma, forward.names, backward.names) as couple_names,
        case
            when c.h.moved_word is not null or c.how in ('acronym', 'spelling', 'converted')
                then 'same'
            when c.t.lemma = c.h.lemma and c.t.tag != c.h.tag and c.h.pos in ('a', 'r')
                then if(c.t.tag in ('JJS', 'RBS'), 'similar', 'degree')
            when c.t.value is not null and c.h.value is not null
                then case
                    when c.t.value = c.h.value
                        then case
                            when c.t.bound = c.h.bound and c.h.is_strict then 'narrower'
                            when c.h.bound is null then if(c.t.is_strict, 'number', 'similar')
                            when c.h.is_strict then 'number'
                            when c.t.bound is null or c.t.bound = c.h.bound then 'broader'
                            else if(c.t.bound = 'about', 'similar', 'number')
                        end
                    when _store.satisfies(c.t.value, c.t.bound, c.h.value, c.h.bound, 0)
                        then 'broader'
                    when _store.satisfies(c.h.value, c.h.bound, c.t.value, c.t.bound, 0)
                        then 'narrower'
                    else 'number'
                end
            when from_pronoun and to_pronoun then 'pronoun'
            when from_pronoun and m.node is not null then 'same'
            when to_pronoun and c.h.gender != '' and c.t.gender != ''
                then if(c.h.gender = c.t.gender, 'same', 'pronoun')
            when to_pronoun and c.t.pos = 'n' and (to_neuter or c.h.gender != '') then 'similar'
            when is_implied then if(is_implying, 'same', 'broader')
            when 'opposite_prepositions' in couple_names then 'opposite'
            when 'sisters' in couple_names then 'sister'
            when 'vague_preposition' in was.names and 'vague_preposition' in becomes.names
                then 'similar'
            when is_implying then 'narrower'
            when from_anyone and to_anyone then 'same'
            when from_anyone and c.h.lemma = 'person' then 'same'
            when to_anyone and c.t.lemma = 'person' then 'same'
            when from_anything and to_anything then 'same'
            when (to_anyone or to_anything) and (c.t.pos = 'n' or from_pronoun) then 'broader'
            when (from_anyone or from_anything) and (c.h.pos = 'n' or to_pronoun) then 'narrower'
            when from_pronoun or to_pronoun then 'unrelated'
            when c.t.class = 'person' and c.h.class = 'person' and c.t.entry != c.h.entry
                then 'name'
            when r.relation != 'sister' then r.relation
            when c.how = 'entity-type' or (c.how = 'implied' and (to_name or c.h.pos = 'v'))
                then 'broader'
            when c.how in ('stem', 'derivation') then 'similar'
            when from_name and to_name then 'name'
            when c.t.lemma = 'un' || c.h.lemma or c.h.lemma = 'un' || c.t.lemma then 'opposite'
            when r.relation = 'sister' and 'unit' in was.names then r.relation
            -- WordNet has a sailboat beside a boat.
            when r.relation = 'sister' and ends_with(c.h.lemma, c.t.lemma) and len(c.t.lemma) > 3
                then 'narrower'
            when r.relation = 'sister' and ends_with(c.t.lemma, c.h.lemma) and len(c.h.lemma) > 3
                then 'broader'
            when r.relation = 'sister' then r.relation
            when list_has_any(own.near, other.near)
                then if(c.h.pos in ('a', 'r'), 'close', 'similar')
            else 'unrelated'
        end as relation
    from temp.loose_couples as c
    left join lists as was on c.t.lemma = was.lemma
    left join lists as becomes on c.h.lemma = becomes.lemma
    left join lists as forward on c.t.lemma || '/' || c.h.lemma = forward.lemma
    left join lists as backward on c.h.lemma || '/' || c.t.lemma = backward.lemma
    left join temp.sense_relations as r
        on
            c.t.entry = r.text_entry and c.h.entry = r.entry
            and c.t.pos is not distinct from r.text_pos and c.h.pos is not distinct from r.pos
    left join temp.word_meanings as own on c.h.lemma = own.lemma and c.h.pos = own.pos
    left join temp.word_meanings as other on c.t.lemma = other.lemma and c.t.pos = other.pos
    left join referents as m
        on c.pair_key = m.pair_key and c.t.token = m.node and c.h.lemma = m.head_lemma
),

-- Words that do not include each other are counterparts only in one slot.
ranked as (
    select
        r.*,
        r.h.gap = r.t.gap and r.h.key != r.t.key || ' passive' and r.t.key != r.h.key || ' passive'
            as is_in_place,
        (
            case
                when r.h.moved_word is not null then 0
                when r.relation in ('same', 'broader', 'narrower', 'opposite') or r.is_converse
                    then 1
                when r.relation != 'unrelated' then 2
                else 3
            end,
            r.how is null, r.h.gap != r.t.gap, not r.h.is_top, not r.t.is_top, r.h.dep != r.t.dep,
            abs(r.h.gap - r.t.gap), -r.h.token, -r.t.token
        ) as rank
    from related as r
    where
        r.relation in ('same', 'close', 'similar', 'broader', 'narrower', 'opposite')
        or r.is_converse or r.relation = 'degree'
        or (
            r.h.gap = r.t.gap and r.h.width = 1 and r.t.width = 1
            and r.h.dep != 'neg' and r.t.dep != 'neg'
        )
        or (r.h.gap = r.t.gap and r.h.is_top and r.t.is_top and r.h.dep = r.t.dep)
        or (r.h.dep = r.t.dep and r.relation != 'unrelated' and r.how is not null)
),

-- A window would sort these wide rows, which takes far longer.
best as (
    select
        pair_key,
        min(rank) as rank
    from ranked
    group by grouping sets ((pair_key, h.token), (pair_key, t.token))
),

mutual as (
    select
        pair_key,
        rank
    from best
    group by all
    having count(*) = 2
)

select
    r.pair_key,
    r.h,
    r.t,
    r.relation,
    r.is_converse,
    r.is_in_place
from ranked as r
semi join mutual on r.pair_key = mutual.pair_key and r.rank = mutual.rank

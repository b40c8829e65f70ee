-- A person's name is changed alike on both sides.
-- One row is a candidate, with a splice for each mention.
with genders as (
    select
        lemma,
        list
    from temp.batch_lists
    where list in ('male', 'female')
),

-- The parser takes many a "Center" or "Park" for a surname.
things as (
    select s.lemma
    from _store.senses as s
    inner join _store.synsets as y on s.synset_id = y.synset_id
    where
        s.pos = 'n' and s.rank = 1 and y.category != 'noun.person'
        and s.lemma in (
            select w.word from temp.parent_words as w
            where w.entity = 'PERSON'
        )
),

names as (
    select
        w.pair_key,
        w.form,
        case
            when bool_or(w.token > w.entity_start) then 'surname'
            else any_value(genders.list) || '_name'
        end as list,
        list((w.side, w.start_offset, w.end_offset) order by w.side, w.token) as mentions
    from temp.parent_words as w
    left join genders on w.word = genders.lemma
    anti join things on w.word = things.lemma
    where regexp_full_match(w.form, '[A-Z][a-z]{2,}')
    group by w.pair_key, w.form
    having
        count(distinct w.side) = 2
        and bool_and(
            w.entity is not distinct from 'PERSON' and w.tag = 'NNP' and w.next_tag != 'NNP'
            and w.last_word not in ('-', 'the') and w.next_word != '-'
        )
),

-- "Marx" cannot change alone where "Marxist" or "MARX" stands.
unshared as (
    select n.*
    from names as n
    anti join temp.parent_words as w
        on n.pair_key = w.pair_key and lower(n.form[:4]) = w.word[:4] and n.form != w.form
)

select
    n.pair_key,
    list_transform(n.mentions, lambda m: _store.splice(m[1], m[2], m[3], r.entry, null)) as splices
from unshared as n
inner join temp.rewriting_words as r on n.list = r.list
inner join temp.parents as p on n.pair_key = p.pair_key
where not contains(p.text || p.hypothesis, r.entry)

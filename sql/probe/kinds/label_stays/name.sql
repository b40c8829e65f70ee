-- A person's name is changed alike on both sides.
-- One row is a candidate, with a splice for each mention. The parser takes many a place for a
-- person, so one mention must be a known given name, or follow such a name or a title.
with capitalised as (
    select *  -- noqa: AM04
    from temp.parent_words
    where regexp_full_match(form, '[A-Z][a-z]{2,}')
),

-- "King" and "Park" are names only now and then.
common_nouns as (
    select s.lemma
    from _store.senses as s
    semi join capitalised as w on s.lemma = w.word
    inner join _store.pointers as p on s.synset_id = p.synset_id
    where s.pos = 'n' and s.rank = 1 and p.relation = 'hypernym'
),

titles as (
    select entry as lemma from temp.rewriting_words
    where list = 'title'
),

genders as (
    select
        l.lemma,
        l.list
    from temp.batch_lists as l
    anti join titles on l.lemma = titles.lemma
    where l.list in ('male', 'female')
),

introductions as (
    select lemma from titles
    union
    select genders.lemma from genders
    anti join temp.rewriting_words as w on genders.lemma = w.entry and w.list = 'given_name_title'
),

names as (
    select
        w.pair_key,
        w.form,
        case
            when bool_or(w.entity = 'PERSON' and introductions.lemma is not null) then 'surname'
            when bool_and(w.entity = 'PERSON' and w.token = w.entity_start)
                then any_value(genders.list) || '_name'
        end as list,
        list((w.side, w.start_offset, w.end_offset) order by w.side, w.token) as mentions
    from capitalised as w
    left join genders on w.word = genders.lemma
    left join introductions on w.last_word = introductions.lemma
    anti join common_nouns on w.word = common_nouns.lemma
    group by w.pair_key, w.form
    having
        count(distinct w.side) = 2
        and bool_and(
            w.tag = 'NNP' and w.next_tag != 'NNP'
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
    list_transform(
        n.mentions, lambda m: _store.splice(m[1], m[2], m[3], r.entry, null)  -- noqa: RF02
    ) as splices
from unshared as n
inner join temp.rewriting_words as r on n.list = r.list
inner join temp.parents as p on n.pair_key = p.pair_key
where not contains(p.text || p.hypothesis, r.entry)

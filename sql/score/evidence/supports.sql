-- One row is a hypothesis node with how well the text supports it, from 0 to 1. Where its alignment
-- is weak, any text node may do better: as its acronym, a spelling of it or a place within it,
-- or by the node's place in its sentence.
-- noqa: disable=AL05,RF02
with recursive aligned as materialized (
    select
        a.pair_key,
        a.relation,
        a.h,
        a.t.node as text_node,
        a.h.negator is not null and a.t.negator is not null as is_negated_too,
        case
            when a.relation in ('exact', 'part', 'stem', 'derivation', 'synonym') then 1
            when a.relation = 'number' then 0
            -- People who share only a first name are different people.
            when
                a.relation = 'overlap' and a.h.class = 'person' and a.t.class = 'person'
                and not list_contains(a.t.parts, a.h.parts[-1])
                and not list_contains(a.h.parts, a.t.parts[-1])
                then 0
            when a.relation in ('hypernym', 'entity-type', 'overlap') then 0.7
            when a.relation in ('lsa', 'embedding', 'verbocean', 'hyponym') then 0.3
            when a.relation = 'resnik' and a.h.class in ('noun', 'verb') then 0.2
            else 0
        end as support
    from _store.run_alignments as a
),

couples as materialized (
    select
        a.pair_key,
        a.h,
        t
    from aligned as a
    inner join _store.pair_nodes as t on a.pair_key = t.pair_key and not t.in_hypothesis
    where a.support < 1
),

-- Each table of WordNet is first cut down by one key, so that DuckDB never hashes all of it.
senses as materialized (
    select * from _store.senses
    where lemma in (select unnest([c.h.lemma, c.t.lemma]) from couples as c)
),

steps as materialized (
    select
        synset_id,
        relation,
        target_id
    from _store.pointers
    where relation in ('part_of', 'entails', 'causes', 'similar')
),

frequencies as materialized (
    select * from _store.frequencies
    where stem in (select a.h.stem from aligned as a)
),

-- What a text's word implies by WordNet: the places that it is part of, or what its action entails.
implied as (
    select distinct
        s.lemma,
        s.synset_id,
        0 as steps
    from senses as s
    semi join couples as c on s.lemma = c.t.lemma and s.pos = c.t.pos
    where s.rank <= 2
    union
    select
        implied.lemma,
        p.target_id as synset_id,
        implied.steps + 1 as steps
    from implied
    inner join steps as p on implied.synset_id = p.synset_id
    where implied.steps < if(p.relation = 'part_of', 3, 1)
),

implications as (
    select distinct
        implied.lemma,
        s.lemma as implication
    from implied
    inner join senses as s on implied.synset_id = s.synset_id
    where implied.steps > 0 and s.rank <= 3
),

rescues as (
    select
        c.pair_key,
        c.h.node,
        c.t.node as text_node,
        c.h.class in ('person', 'place', 'organisation', 'name') as is_name,
        case
            when c.h.stem = c.t.stem or c.h.value = c.t.value then ('repeated', 1)
            when c.h.bound = 'over' and c.t.value > c.h.value and coalesce(c.t.bound, '') != 'under'
                then ('bound', 1)
            when c.h.bound = 'under' and c.t.value < c.h.value and coalesce(c.t.bound, '') != 'over'
                then ('bound', 1)
            when c.h.bound = 'about' and abs(c.t.value - c.h.value) <= 0.1 * abs(c.h.value)
                then ('bound', 1)
            when c.h.class = 'number' then null
            when
                is_name and (
                    replace(c.h.lemma, '.', '')
                    = regexp_replace(c.t.lemma, '(?:^|_)(\w)[^_]*', '\1', 'g')
                    or replace(c.t.lemma, '.', '')
                    = regexp_replace(c.h.lemma, '(?:^|_)(\w)[^_]*', '\1', 'g')
                ) and least(length(c.h.lemma), length(c.t.lemma)) > 1
                then ('acronym', 1)
            when
                length(c.h.lemma) > 4 and jaro_winkler_similarity(c.h.lemma, c.t.lemma) > 0.9
                and damerau_levenshtein(c.h.lemma, c.t.lemma) <= 2
                and c.h.lemma not in (select s.lemma from senses as s)
                then ('spelling', 0.9)
            when implications.lemma is not null then ('implied', 0.7)
        end::struct(how varchar, support double) as rescue
    from couples as c
    left join
        implications
        on c.t.lemma = implications.lemma and c.h.lemma = implications.implication
),

-- A modifier needs no support under the text's own "no" or "every": "no dog" to "no young dog".
restrictions as (
    select
        a.pair_key,
        e.dependent as node,
        a.text_node
    from aligned as a
    inner join _store.edges as e on a.h.parse_id = e.parse_id and a.h.node = e.head
    inner join _store.words as modifier
        on e.parse_id = modifier.parse_id and e.dependent = modifier.token
    inner join _store.words as own on a.h.parse_id = own.parse_id and a.h.node = own.head
    semi join _store.pair_words as w
        on
            a.pair_key = w.pair_key and w.side = 'text' and a.text_node = w.head
            and own.lemma = w.lemma
    semi join word_lists as l on own.lemma = l.lemma and l.list = 'downward'
    where
        a.support = 1 and a.h.pos = 'n' and e.label = 'mod' and modifier.dep != 'nummod'
        and own.dep in ('det', 'amod') and own.token < e.dependent
    union all
    -- Likewise under a verb that both sides negate: "did not buy a car" to "... a red car".
    select
        verb.pair_key,
        e.dependent as node,
        verb.text_node
    from aligned as verb
    inner join _store.edges as own on verb.h.parse_id = own.parse_id and verb.h.node = own.head
    inner join _store.edges as e on own.parse_id = e.parse_id and own.dependent = e.head
    where
        verb.support = 1 and verb.is_negated_too and own.label != 'subj' and e.label = 'mod'
),

-- Nor does an alternative to what is supported: "ate" gives "ate or drank".
alternatives as (
    select
        a.pair_key,
        if(e.head = a.h.node, e.dependent, e.head) as node,
        a.text_node
    from aligned as a
    inner join _store.edges as e on a.h.parse_id = e.parse_id and a.h.node in (e.head, e.dependent)
    where
        a.support = 1 and e.label = 'or'
        and a.pair_key not in (
            select n.pair_key from aligned as n
            where n.h.negator is not null
        )
),

-- An opposite verb whose subject is the text's other party: "sold it to Ann", "Ann bought it".
converses as (
    select
        verb.pair_key,
        verb.h.node,
        verb.text_node
    from aligned as verb
    inner join _store.edges as own
        on verb.h.parse_id = own.parse_id and verb.h.node = own.head and own.label = 'subj'
    inner join aligned as party on verb.pair_key = party.pair_key and own.dependent = party.h.node
    semi join _store.pair_text_edges as e
        on
            verb.pair_key = e.pair_key and verb.text_node = e.head
            and party.text_node = e.dependent and e.label in ('to', 'from')
    where verb.relation = 'antonym' and verb.h.pos = 'v' and party.support >= 0.7
),

-- The words of "about 100" or "at least 100" that the number's bound stands for.
bounding as (
    select distinct
        a.pair_key,
        unnest(string_split(l.lemma, '_')) as lemma
    from aligned as a
    inner join word_lists as l on 'bound_' || a.h.bound = l.list
),

offers as (
    select
        r.pair_key,
        r.node,
        r.text_node,
        r.rescue.how,
        r.rescue.support
    from rescues as r
    where r.rescue is not null
    union all
    select
        *,
        'restriction' as how,
        1 as support
    from restrictions
    union all
    select
        *,
        'alternative' as how,
        1 as support
    from alternatives
    union all
    select
        *,
        'converted' as how,
        1 as support
    from _store.pair_conversions
    union all
    select
        *,
        'converse' as how,
        0.7 as support
    from converses
),

best as (
    select
        pair_key,
        node,
        max(support) as support,
        min((-support, text_node, how))[2] as text_node,
        min((-support, text_node, how))[3] as how
    from offers
    group by pair_key, node
)

select
    a.pair_key,
    a.h.node,
    if(b.support > a.support, b.text_node, a.text_node) as text_node,
    if(b.support > a.support, b.how, a.relation) as how,
    greatest(a.support, b.support) as support,
    -- Rare words count more, and words that say little of their own count less.
    coalesce(f.idf, 11) * if(
        a.h.class = 'other' or coalesce(light.lemma, bounding.lemma) is not null, 0.25, 1
    ) as mass
from aligned as a
left join best as b on a.pair_key = b.pair_key and a.h.node = b.node
left join frequencies as f on a.h.stem = f.stem
left join word_lists as light on a.h.lemma = light.lemma and light.list = 'light'
left join bounding on a.pair_key = bounding.pair_key and a.h.lemma = bounding.lemma

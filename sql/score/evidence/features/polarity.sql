-- One row is a feature of negation, opposites, numbers and monotonicity.
with nodes as materialized (
    select * from _store.run_supports
),

sides as (
    select
        w.pair_key,
        min(w.form) filter (w.side = 'text') as in_text,
        min(w.form) filter (w.side = 'hypothesis') as in_hypothesis
    from _store.pair_words as w
    semi join word_lists as l on w.lemma = l.lemma and l.list = 'negator'
    group by w.pair_key
),

coverage as (
    select
        pair_key,
        sum(mass * support) / sum(mass) as share
    from nodes
    group by pair_key
),

-- Where a broader word says more, not less: under a negation, "every" or "few".
downward as (
    select
        w.pair_key,
        w.head as node
    from _store.pair_words as w
    semi join word_lists as l on w.form = l.lemma and l.list = 'downward'
    where w.side = 'text' and w.dep in ('det', 'predet', 'amod', 'neg')
    union
    select
        s.pair_key,
        e.dependent as node
    from nodes as s
    inner join _store.edges as e on s.t.parse_id = e.parse_id and s.t.node = e.head
    where (s.t.negator is not null and e.label != 'subj') or e.label = 'without'
),

-- A modifier that the hypothesis drops from a word in such a place: "no red car" to "no car".
widened as (
    select
        s.pair_key,
        s.t.phrase
    from nodes as s
    semi join downward as d on s.pair_key = d.pair_key and s.t.node = d.node
    left join _store.edges as e
        on s.t.parse_id = e.parse_id and s.t.node = e.head and e.label = 'mod' and s.t.pos = 'n'
    left join nodes as kept on s.pair_key = kept.pair_key and e.dependent = kept.t.node
    where s.how = 'hypernym' or (s.support = 1 and e.head is not null and kept.pair_key is null)
),

-- The graph checks, "with" for "without" or the reverse, and one unit for another.
failures as (
    select
        c.pair_key,
        c.name,
        c.hypothesis_words || ' against ' || c.text_words as words
    from _store.checks as c
    semi join _store.batch_pairs as p on c.pair_key = p.pair_key
    where c.run_id = getvariable('run_id') and c.name != 'factive'
    union all
    select
        s.pair_key,
        'negation' as name,
        format('{} {} against {} {}', own.label, s.h.phrase, e.label, s.t.phrase) as words
    from nodes as s
    inner join _store.edges as own on s.h.parse_id = own.parse_id and s.h.node = own.dependent
    inner join _store.edges as e on s.t.parse_id = e.parse_id and s.t.node = e.dependent
    anti join sides on s.pair_key = sides.pair_key
    where s.support >= 0.7 and list_sort([own.label, e.label]) = ['with', 'without']
    union all
    select
        s.pair_key,
        'numeric' as name,
        s.h.phrase || ' against ' || s.t.phrase as words
    from nodes as s
    semi join word_lists as own on s.h.lemma = own.lemma and own.list = 'unit'
    semi join word_lists as l on s.t.lemma = l.lemma and l.list = 'unit'
    where s.support < 0.7
)

select
    pair_key,
    'failed_' || name as feature,
    1 as value,
    min(words) as words
from failures
group by pair_key, feature
union all
select
    s.pair_key,
    unnest(
        [
            if(s.in_text is null, 'negation_in_hypothesis_only', 'negation_in_text_only'),
            'negation_with_same_words'
        ]
    )
        as feature,
    unnest([1, greatest(4 * c.share - 3, 0)]) as value,
    coalesce(s.in_text, s.in_hypothesis) as words
from sides as s
inner join coverage as c on s.pair_key = c.pair_key
where (s.in_text is null) != (s.in_hypothesis is null)
union all
select
    s.pair_key,
    'opposite_with_same_words' as feature,
    any_value(greatest(2 * c.share - 1, 0)) as value,
    min(s.h.phrase || ' against ' || s.t.phrase) as words
from nodes as s
inner join coverage as c on s.pair_key = c.pair_key
where s.how = 'antonym'
group by s.pair_key
union all
select
    pair_key,
    'widened_under_negation' as feature,
    1 as value,
    min(phrase) as words
from widened
group by pair_key
union all
select
    s.pair_key,
    if(d.node is null, 'narrowed', 'narrowed_under_negation') as feature,
    1 as value,
    min(s.h.phrase || ' for ' || s.t.phrase) as words
from nodes as s
left join downward as d on s.pair_key = d.pair_key and s.t.node = d.node
where s.how = 'hyponym' and s.h.pos = 'n'
group by s.pair_key, feature

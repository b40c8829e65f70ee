-- One row is a feature of negation, opposites, numbers and monotonicity.
with nodes as materialized (
    select * from _store.run_supports
),

words as materialized (
    select * from _store.pair_words
),

sides as (
    select
        w.pair_key,
        min(w.form) filter (w.side = 'text') as in_text,
        min(w.form) filter (w.side = 'hypothesis') as in_hypothesis
    from words as w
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

-- The other way round: how much of a negated text the hypothesis asserts, or a kind of it.
denied as (
    select
        t.pair_key,
        count(distinct s.t.node) / count(distinct t.node) as share
    from _store.pair_nodes as t
    semi join sides on t.pair_key = sides.pair_key and sides.in_hypothesis is null
    anti join word_lists as l on t.lemma = l.lemma and l.list in ('light', 'negator')
    left join nodes as s
        on
            t.pair_key = s.pair_key and t.node = s.t.node
            and (s.support > 0.7 or s.how in ('hyponym', 'overlap'))
    where not t.in_hypothesis and t.class != 'other'
    group by t.pair_key
),

-- Where a broader word says more, not less: under a negation, "every" or "few".
downward as (
    select
        w.pair_key,
        w.head as node
    from words as w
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
    where
        s.how in ('hypernym', 'implied')
        or (s.support = 1 and e.head is not null and kept.pair_key is null)
),

-- Each side's "all", "most" or "only", and its "former" or "fake".
qualifiers as materialized (
    select
        w.pair_key,
        w.side,
        m.node,
        l.list,
        w.form
    from words as w
    inner join word_lists as l on w.form = l.lemma and l.list in ('sweeping', 'privative')
    inner join _store.members as m on w.parse_id = m.parse_id and w.head = m.token
    where w.dep in ('det', 'predet', 'amod')
),

-- What differs only in its unit, or as buying does from selling, is no conflict.
excused as (
    select
        s.pair_key,
        s.h.phrase,
        if(s.how = 'converted', 'numeric', 'antonym') as name
    from nodes as s
    where s.how in ('converted', 'converse')
    union all
    -- Nor is "did not pay" one with "failed to pay".
    select
        s.pair_key,
        s.h.phrase,
        'negation' as name
    from nodes as s
    semi join word_lists as l on s.t.non_factive = l.lemma and l.list = 'negative_implicative'
    where s.h.negator is not null
),

-- The graph checks, he for she, and one unit for another.
failures as (
    select
        c.pair_key,
        c.name,
        c.hypothesis_words || ' against ' || c.text_words as words
    from _store.checks as c
    semi join _store.batch_pairs as p on c.pair_key = p.pair_key
    anti join excused as e
        on c.pair_key = e.pair_key and c.name = e.name and ends_with(c.hypothesis_words, e.phrase)
    where c.run_id = getvariable('run_id') and c.name != 'factive'
    union all
    select
        s.pair_key,
        'antonym' as name,
        s.h.phrase || ' against ' || s.t.phrase as words
    from nodes as s
    where list_sort([s.h.lemma, s.t.lemma]) = ['he', 'she']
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
    unnest([1, greatest(4 * coalesce(denied.share, c.share) - 3, 0)]) as value,
    coalesce(s.in_text, s.in_hypothesis) as words
from sides as s
inner join coverage as c on s.pair_key = c.pair_key
left join denied on s.pair_key = denied.pair_key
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
union all
-- The hypothesis adds the one kind, or drops the other from what it says that something is.
select
    s.pair_key,
    if(q.list = 'sweeping', 'stronger_quantifier', 'dropped_privative') as feature,
    1 as value,
    min(q.form || ' ' || s.h.phrase) as words
from nodes as s
inner join qualifiers as q
    on
        s.pair_key = q.pair_key and if(q.side = 'text', s.t.node, s.h.node) = q.node
        and (q.list = 'privative') = (q.side = 'text')
anti join qualifiers as other
    on
        q.pair_key = other.pair_key and q.list = other.list and q.side != other.side
        and (other.form != 'most' or q.form = 'most')
where s.support >= 0.7 and (q.list = 'sweeping' or s.h.is_predicate)
group by s.pair_key, feature

-- One row is a feature of negation, opposites, numbers and monotonicity.
with coverage as (
    select
        pair_key,
        sum(mass * support) / sum(mass) as share
    from temp.supported_nodes
    group by pair_key
),

-- A modifier that the hypothesis drops from a word in a downward place: "no red car" to "no car".
widened as (
    select
        s.pair_key,
        s.t.phrase
    from temp.supported_nodes as s
    semi join temp.downward_nodes as d on s.pair_key = d.pair_key and s.t.node = d.node
    left join _store.edges as e
        on s.t.parse_id = e.parse_id and s.t.node = e.head and e.label = 'mod' and s.t.pos = 'n'
    left join temp.supported_nodes as kept
        on s.pair_key = kept.pair_key and e.dependent = kept.t.node
    where
        s.how in ('hypernym', 'implied')
        or (s.support = 1 and e.head is not null and kept.pair_key is null)
)

select
    pair_key,
    'failed_' || name as feature,
    1 as value,
    min(words) as words
from temp.conflicts
group by pair_key, feature
union all
select
    n.pair_key,
    unnest(['negation_in_' || n.side || '_only', 'negation_with_same_words']) as feature,
    unnest([1, greatest(4 * coalesce(n.denied_share, c.share) - 3, 0)]) as value,
    n.word as words
from temp.lone_negations as n
inner join coverage as c on n.pair_key = c.pair_key
union all
select
    s.pair_key,
    'opposite_with_same_words' as feature,
    any_value(greatest(2 * c.share - 1, 0)) as value,
    min(s.h.phrase || ' against ' || s.t.phrase) as words
from temp.supported_nodes as s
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
from temp.supported_nodes as s
left join temp.downward_nodes as d on s.pair_key = d.pair_key and s.t.node = d.node
where s.how = 'hyponym' and s.h.pos = 'n'
group by s.pair_key, feature
union all
select
    pair_key,
    if(list = 'sweeping', 'stronger_quantifier', 'dropped_privative') as feature,
    1 as value,
    min(words) as words
from temp.changed_qualifiers
group by pair_key, feature

-- One row is a feature of negation, opposites, numbers and qualifiers.
with coverage as (
    select
        pair_key,
        sum(mass * support) / sum(mass) as share
    from temp.supported_nodes
    group by pair_key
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
    if(list = 'sweeping', 'stronger_quantifier', 'dropped_privative') as feature,
    1 as value,
    min(words) as words
from temp.changed_qualifiers
group by pair_key, feature

-- One row is a feature of how closely the text links the hypothesis's anchors: its names, numbers
-- and times. It tells whether the text relates them at all, whatever words it uses to do so.
with recursive supported as (
    select
        s.pair_key,
        s.h.node,
        s.h.phrase,
        s.h.stem,
        s.t.node as text_node,
        s.h.class in ('person', 'place', 'organisation', 'name', 'number', 'time') as is_anchor,
        e.dependent is not null as is_subject,
        s.support,
        s.mass
    from temp.supported_nodes as s
    left join _store.edges as e
        on s.h.parse_id = e.parse_id and s.h.node = e.dependent and e.label = 'subj'
),

-- Where the text has each node of the hypothesis.
places as (
    select distinct
        s.pair_key,
        s.node,
        s.phrase,
        s.is_anchor,
        s.is_subject,
        t.node as text_node,
        _store.is_supported(s.support) and s.mass >= 3 and (s.is_anchor or s.is_subject) as is_end
    from supported as s
    inner join temp.pair_nodes as t on s.pair_key = t.pair_key and not t.in_hypothesis
    where s.support >= 0.3 and (s.text_node = t.node or s.stem = t.stem)
),

-- A step within a noun phrase is short, and one to another mention of the same thing is free.
links as (
    select
        pair_key,
        head as source,
        dependent as target,
        if(head_pos = 'v' or dependent_pos = 'v' or label in ('and', 'or', 'but'), 2, 1) as length
    from temp.pair_text_edges
    union all
    select
        pair_key,
        node as source,
        mention as target,
        0 as length
    from temp.mentions
    where node != mention
),

both_ways as (
    select
        pair_key,
        unnest([source, target]) as source,
        unnest([target, source]) as target,
        length
    from links
),

-- Passing through a word that the hypothesis lacks is one step more.
steps as (
    select
        l.pair_key,
        l.source,
        l.target,
        min(l.length + (l.length > 0 and p.node is null)::int) as length
    from both_ways as l
    left join places as p on l.pair_key = p.pair_key and l.target = p.text_node
    group by all
),

walks as (
    select
        pair_key,
        node,
        text_node,
        0 as distance
    from places
    where is_end and is_anchor
    union
    select
        w.pair_key,
        w.node,
        s.target as text_node,
        w.distance + s.length as distance
    from walks as w
    inner join steps as s on w.pair_key = s.pair_key and w.text_node = s.source
    where w.distance + s.length < 10
),

distances as (
    select
        anchor.pair_key,
        other.is_anchor,
        other.is_subject,
        if(
            anchor.node < other.node,
            anchor.phrase || ' and ' || other.phrase,
            other.phrase || ' and ' || anchor.phrase
        ) as words,
        coalesce(min(w.distance), 10) as distance
    from places as anchor
    inner join places as other on anchor.pair_key = other.pair_key and anchor.node != other.node
    left join walks as w
        on anchor.pair_key = w.pair_key and anchor.node = w.node and other.text_node = w.text_node
    where anchor.is_end and anchor.is_anchor and other.is_end
    group by all
),

sizes as (
    select
        pair_key,
        count(distinct node) as size
    from supported
    group by pair_key
),

-- Five steps are neither near nor far. The longer a hypothesis, the more of that it explains.
measures as (
    select
        d.pair_key,
        'anchors' as measure,
        (max(d.distance) - 5) / 4 * least(1, 4 / sizes.size) as excess,
        max((d.distance, d.words))[2] as words
    from distances as d
    inner join sizes on d.pair_key = sizes.pair_key
    where d.is_anchor
    group by d.pair_key, sizes.size
    union all
    select
        pair_key,
        'subject' as measure,
        (min(distance) - 2) / 4 as excess,
        min((distance, words))[2] as words
    from distances
    where is_subject
    group by pair_key
)

select
    pair_key,
    measure || if(excess > 0, '_far', '_close') as feature,
    abs(excess) as value,
    words
from measures

-- One row is a word that the hypothesis does not keep in order, t, with one that may stand for it,
-- h: in the same gap, or the same word moved, or its node's match. A name or a collocation that is
-- loose as a whole goes by its head, and is looked up whole.
with widths as (
    select
        pair_key,
        side,
        token,
        node is not null and count(partner) over (partition by pair_key, side, node) = 0
            as is_whole,
        count(*) filter (partner is null) over (partition by pair_key, side, gap) as width
    from temp.marked_words
),

grouped as (
    select
        w.*,
        g.is_whole,
        g.width
    from temp.marked_words as w
    inner join widths as g on w.pair_key = g.pair_key and w.side = g.side and w.token = g.token
    where w.partner is null
),

loose as (
    select
        w.*,
        if(w.is_whole and w.token = w.node, w.node_lemma, w.lemma) as entry,
        if(w.is_whole and w.token = w.node and w.bound is null, w.node_phrase, w.written)
            as phrase,
        coalesce(g.gender, '') as gender,
        above.token is null as is_top
    from grouped as w
    left join temp.genders as g
        on w.pair_key = g.pair_key and w.token = g.node and (w.side != 'text') = g.in_hypothesis
    left join grouped as above
        on
            w.pair_key = above.pair_key and w.side = above.side and w.head = above.token
            and w.gap = above.gap
),

moved as (
    select
        pair_key,
        split_part(key, ' ', 1) as word
    from loose
    group by all
    having count(distinct side) = 2
),

words as (
    select
        w.*,
        moved.word as moved_word
    from loose as w
    left join moved on w.pair_key = moved.pair_key and split_part(w.key, ' ', 1) = moved.word
),

converses as (
    select lemma from temp.batch_lists
    where list = 'converse'
)

select
    h.pair_key,
    h,  -- noqa: RF02
    t,  -- noqa: RF02
    if(s.text_node = t.node and h.token = h.node and t.token = t.node, s.how, null) as how,
    converses.lemma is not null as is_converse
from words as h
inner join words as t on h.pair_key = t.pair_key
left join temp.supports as s on h.pair_key = s.pair_key and h.node = s.node
left join converses
    on least(h.lemma, t.lemma) || '/' || greatest(h.lemma, t.lemma) = converses.lemma
where
    h.side = 'hypothesis' and t.side = 'text' and if(
        h.moved_word is null,
        (h.gap = t.gap and (t.width <= 6 or h.pos is not distinct from t.pos))
        or how is not null or is_converse,
        h.moved_word = t.moved_word
    )

-- One row is a compared word with its polarity, and with its partner if the other side has it in
-- the same order. The words between two kept ones share a gap.
--
-- A phrase with "the" names the same thing however it is described, so a proof looks through it.
-- The outer mark is that of the word's whole phrase, which its own operator does not reach.
with kept as (
    select
        pair_key,
        unnest(['text', 'hypothesis']) as side,
        unnest([text_token, token]) as token,
        unnest([token, text_token]) as partner
    from temp.kept_words
),

places as (
    select
        w.pair_key,
        w.side,
        w.token,
        kept.partner,
        count(kept.partner) over (partition by w.pair_key, w.side order by w.token) as gap
    from temp.compared_words as w
    left join kept on w.pair_key = kept.pair_key and w.side = kept.side and w.token = kept.token
),

-- An operator is loose if it is compared, and the other side does not keep it.
scopes as (
    select
        w.pair_key,
        w.side,
        s.*,
        kept.token is null and own.token is not null as is_loose
    from temp.compared_words as w
    inner join _store.scopes as s on w.parse_id = s.parse_id and w.token = s.token
    left join temp.compared_words as own
        on w.pair_key = own.pair_key and w.side = own.side and s.operator_token = own.token
    left join kept
        on w.pair_key = kept.pair_key and w.side = kept.side and s.operator_token = kept.token
    where s.list != 'like_the'
),

marks as (
    select
        s.pair_key,
        s.side,
        s.token,
        list_sort(list((s.operator_token, s.effect, s.phrase, s.reach, s.is_root))) as operators,
        bool_or(s.is_loose) as has_loose_operator,
        list(s.operator_token) filter (s.is_loose and s.is_negative) as negators,
        min(s.phrase) filter (s.is_loose and s.is_negative) as "negator"
    from scopes as s
    group by all
)

select
    w.*,  -- noqa: AM04
    case
        when w.bound = 'over' then if(w.is_strict, 'more than ', 'at least ')
        when w.bound = 'under' then if(w.is_strict, 'less than ', 'at most ')
        else coalesce(w.bound || ' ', '')
    end || if(w.pos is null and contains(w.lemma, '_'), replace(w.lemma, '_', ' '), t.form)
        as written,
    n.lemma as node_lemma,
    n.phrase as node_phrase,
    n.class,
    p.partner,
    p.gap,
    _store.mark_of(m.operators) as mark,
    _store.mark_of([
        o for o in m.operators  -- noqa: RF02
        if not (o[5] or (o[4] = 'complement' and o[1] = w.head))  -- noqa: RF02
    ]) as outer_mark,
    coalesce(m.has_loose_operator, false) as has_loose_operator,
    coalesce(m.negators, []) as negators,
    m.negator
from temp.compared_words as w
inner join _store.tokens as t on w.parse_id = t.parse_id and w.token = t.token
left join _store.nodes as n on w.parse_id = n.parse_id and w.node = n.node
inner join places as p on w.pair_key = p.pair_key and w.side = p.side and w.token = p.token
left join marks as m on w.pair_key = m.pair_key and w.side = m.side and w.token = m.token

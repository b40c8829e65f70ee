-- One row is an edit on the way from a text to its hypothesis. It is safe if the polarity at its
-- place allows its relation; null if that is not known. `fault` names what is wrong with one that
-- is not safe.
with partners as (
    select
        h.pair_key,
        h,  -- noqa: RF02
        t  -- noqa: RF02
    from temp.partnered_words as h
    inner join temp.partnered_words as t on h.pair_key = t.pair_key and h.partner = t.token
    where h.side = 'hypothesis' and t.side = 'text'
),

-- The hypothesis's subject is, in the text, beyond the word in question.
exchanged as (
    select distinct
        r.pair_key,
        r.h.token
    from temp.replacements as r
    inner join partners as b on r.pair_key = b.pair_key
    where
        (r.is_converse or (r.relation = 'opposite' and r.t.tag in ('JJR', 'RBR')))
        and r.t.is_passive = r.h.is_passive
        and b.h.dep in ('nsubj', 'ROOT') and b.h.token < r.h.token and b.t.token > r.t.token
        and b.t.pos is distinct from 'v' and b.t.sentence = r.t.sentence
),

replaced as (
    select
        r.pair_key,
        r.h.token,
        'replace' as edit,
        r.t.phrase as text_words,
        r.h.phrase as hypothesis_words,
        case
            when x.token is not null then 'converse'
            when
                (r.t.pos = 'v') != (r.h.pos = 'v')
                and (r.relation = 'sister' or (r.relation = 'narrower' and not r.is_in_place))
                then 'similar'
            when r.relation != 'opposite' or len(r.t.negators) = len(r.h.negators) then r.relation
            when len(r.t.negators) = 0 and r.t.pos is not null then 'denied opposite'
        end as relation,
        r.t.mark,
        -- What holds of everyone holds of Ann, whatever her own mark.
        r.t.mark.polarity = r.h.mark.polarity or r.t.universal_pos = 'PRON' as is_marked_alike,
        r.t.has_loose_operator or r.h.has_loose_operator as has_loose_operator,
        null as function,  -- noqa: RF04
        not r.is_in_place as reframes,
        r.h.moved_word is not null as is_silent
    from temp.replacements as r
    left join exchanged as x on r.pair_key = x.pair_key and r.h.token = x.token
),

heads as (
    select
        pair_key,
        unnest(['text', 'hypothesis']) as side,
        unnest([t.token, h.token]) as token,
        t.has_loose_operator or h.has_loose_operator as has_loose_operator
    from partners
),

pieces as (
    select
        p.pair_key,
        p.w.token,
        if(p.is_dropped, 'delete', 'insert') as edit,
        if(p.is_dropped, p.phrase, null) as text_words,
        if(p.is_dropped, null, p.phrase) as hypothesis_words,
        p.relation,
        p.mark,
        true as is_marked_alike,
        coalesce(head.has_loose_operator, false)
        and p.w.dep not in ('det', 'predet') as has_loose_operator,
        p.function,
        p.reframes,
        p.is_negator and p.function is null and p.relation = 'same' as is_silent
    from temp.piece_relations as p
    left join heads as head
        on p.pair_key = head.pair_key and p.w.side = head.side and p.w.head = head.token
),

-- Negations that one side lacks are judged together, by the words that they reach.
negations as (
    select
        p.pair_key,
        min(p.h.token) as token,
        min(p.t.negator) as text_words,
        min(p.h.negator) as hypothesis_words,
        min((p.h.pos is distinct from 'v', p.h.token, p.h.written))
        filter (
            len(p.t.negators) % 2 != len(p.h.negators) % 2
            -- "Nobody" and "Ann did not" differ on their subject alone, as they should.
            and p.t.token not in p.t.negators
        )[3] as reversed_word
    from partners as p
    anti join replaced as r
        on p.pair_key = r.pair_key and coalesce(r.relation, 'denied opposite') = 'denied opposite'
    where len(p.t.negators) + len(p.h.negators) > 0
    group by p.pair_key
),

tenses as (
    select
        pair_key,
        side,
        if(dep = 'ROOT', token, head) as token,
        min((token, tag, lemma, dep, form)) as finite
    from temp.pair_words
    where dep in ('ROOT', 'aux', 'auxpass', 'cop') and tag in ('VBD', 'VBZ', 'VBP', 'MD')
    group by all
),

listed as (
    select * from replaced
    union all by name
    select * from pieces
    union all by name
    select
        pair_key,
        token,
        'negate' as edit,
        text_words,
        hypothesis_words,
        case
            when reversed_word is null then 'same'
            when text_words is null or hypothesis_words is null then 'negation'
        end as relation,
        reversed_word as function  -- noqa: RF04
    from negations
    union all by name
    select
        p.pair_key,
        p.h.token,
        'replace' as edit,
        t.finite[5] as text_words,
        h.finite[5] as hypothesis_words,
        'tense' as relation
    from partners as p
    inner join tenses as t on p.pair_key = t.pair_key and p.t.token = t.token and t.side = 'text'
    inner join tenses as h
        on p.pair_key = h.pair_key and p.h.token = h.token and h.side = 'hypothesis'
    where
        t.finite[2] = 'VBD' and h.finite[2] in ('VBZ', 'VBP') and t.finite[5] != h.finite[5]
        and t.finite[3] = h.finite[3] and p.t.dep = 'ROOT'
),

judged as (
    select
        l.*,
        coalesce(l.mark.polarity, 'up') as polarity,
        case
            when l.relation in ('same', 'close', 'converse', 'denied opposite') then true
            when l.relation = 'similar' or l.relation is null then null
            when l.relation not in ('broader', 'narrower') then false
            when not l.is_marked_alike then null
            when polarity = if(l.relation = 'broader', 'up', 'down') then true
            when not l.has_loose_operator then false
        end as is_safe
    from listed as l
)

select
    pair_key,
    row_number() over (
        partition by pair_key order by edit, token, text_words, hypothesis_words, relation
    )::integer as position,  -- noqa: RF04
    edit,
    text_words,
    hypothesis_words,
    relation,
    polarity,
    is_safe,
    case
        when is_safe is not false then null
        when relation not in ('broader', 'narrower') then relation
        when polarity = 'up' then if(edit = 'insert', 'added', 'narrowed')
        else polarity
    end as fault,
    coalesce(reframes, false) as reframes,
    coalesce(is_silent, false) as is_silent,
    _store.edit_reason(
        edit, text_words, hypothesis_words, relation, polarity, coalesce(mark.place, ''), is_safe,
        function
    ) as reason
from judged

-- One row is a pair whose edits prove its hypothesis or, if it has a fault, break the proof.
--
-- Words that stay in their order keep their roles, if whole phrases come and go between them.
-- Otherwise the text must have each of the hypothesis's relations. A fault counts only where the
-- sides are so alike that no paraphrase is likely to make up for it.
with words as (
    select
        *,
        count(partner) over (partition by pair_key, side, sentence) > 0 as is_drawn_on
    from temp.partnered_words
),

sizes as (
    select
        pair_key,
        count(*) filter (side = 'hypothesis') as wanted,
        count(partner) filter (side = 'hypothesis') as found,
        count(*) filter (side = 'hypothesis' and is_kept) as kept,
        count(*) filter (side = 'text' and is_free and is_drawn_on) as dropped,
        bool_or(side = 'hypothesis' and is_content and partner is not null) as has_content
    from words
    group by pair_key
),

wordings as (
    select
        pair_key,
        list(form order by token) filter (side = 'text')
        = list(form order by token) filter (side = 'hypothesis') as is_same
    from temp.pair_words
    where pair_key in (select s.pair_key from sizes as s) and regexp_matches(form, '[\pL\pN]')
    group by pair_key
),

roles as (
    select
        pair_key,
        bool_and(status = 'kept') as are_kept
    from temp.role_matches
    group by pair_key
),

steps as (
    select
        pair_key,
        count(*) as edits,
        count(*) filter (is_safe is not true) as doubts,
        count(*) filter (is_safe is not true and fault is distinct from 'down') as other_doubts,
        bool_or(reframes) as reframes,
        bool_or(relation = 'close') as is_approximate,
        bool_or(relation = 'converse') as has_converse,
        bool_or(is_safe and polarity = 'down' and relation = 'narrower') as is_downward,
        min((fault in ('added', 'unrelated', 'tense'), position, fault, reason))
        filter (fault is not null) as worst,
        string_agg(reason, '; ' order by position) filter (not is_silent) as reasons
    from temp.judged_edits
    group by pair_key
),

judged as (
    select
        z.pair_key,
        s.worst,
        coalesce(s.reasons, 'only grammatical words, endings or the order differ') as reasons,
        s.reframes is not true or s.has_converse or r.are_kept is true as is_sound,
        case
            when s.edits is null then if(w.is_same, 'same_words', 'proved')
            when not is_sound then null
            when s.doubts = 0 and s.is_approximate then 'proved_nearly'
            when s.doubts = 0 and s.is_downward then 'proved_downward'
            when s.doubts = 0 then if(s.reframes, 'proved_by_roles', 'proved')
            when s.doubts > 2 and s.other_doubts > 0 then null
            when z.dropped > greatest(z.found, 5) or z.kept = 0 then null
            when s.reframes and z.dropped > 3 then null
            when s.worst[1] and (s.doubts > 1 or (z.dropped > 0 and s.worst[3] != 'tense'))
                then null
            else 'edit_' || s.worst[3]
        end as finding
    from sizes as z
    inner join wordings as w on z.pair_key = w.pair_key
    left join steps as s on z.pair_key = s.pair_key
    left join roles as r on z.pair_key = r.pair_key
    where z.has_content
)

select
    pair_key,
    finding,
    if(finding = 'same_words', null, coalesce(worst[4], reasons)) as reason
from judged
where finding is not null

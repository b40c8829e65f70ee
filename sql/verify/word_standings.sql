-- One row is a word of a claim with its support, from 0 to 1: anywhere in the source, and in the
-- sentences that were joined for the claim.
with credits as (
    select
        s.claim_key,
        s.token,
        list(distinct s.parse_id) as parse_ids,
        max(s.credit) as anywhere,
        max(s.credit) filter (j.parse_id is not null) as nearby,
        max(s.credit) filter (j.pick = 1) as at_best
    from temp.word_sources as s
    left join temp.joined_sentences as j on s.claim_key = j.claim_key and s.parse_id = j.parse_id
    group by all
)

select
    w.*,  -- noqa: AM04
    count(*) over (partition by w.claim_key) <= 5 as is_short,
    c.parse_ids,
    -- Most verbs are near some other, so in a short claim that must be in the best sentence.
    is_short and w.pos = 'v' and c.anywhere < 1 and c.at_best is null as is_stray,
    if(is_stray, 0, coalesce(c.anywhere, 0)) as anywhere,
    if(is_stray, 0, coalesce(c.nearby, 0)) as nearby,
    coalesce(c.at_best, 0) as at_best
from temp.claim_words as w
left join credits as c on w.claim_key = c.claim_key and w.token = c.token

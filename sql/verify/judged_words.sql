-- One row is a word of a claim. Its `fault` is the kind of conflict that it is in, or what it is if
-- the source lacks it, or `elsewhere` if the source has it only apart from the claim's sentences.
with conflicts as (
    select
        claim_key,
        node,
        min(kind) as kind,
        arg_min(reason, (kind, reason)) as reason
    from temp.claim_conflicts
    group by all
)

select
    w.claim_key,
    w.token,
    w.start_offset,
    w.end_offset,
    w.kind,
    w.pos,
    w.is_short,
    w.weight,
    if(r.is_met, 1, w.anywhere) as anywhere,
    if(r.is_met, 1, w.nearby) as nearby,
    if(r.is_met, 1, w.at_best) as at_best,
    case
        when c.kind is not null then c.kind
        when r.is_met then null
        when w.anywhere = 0 then w.kind
        when w.nearby = 0 then 'elsewhere'
    end as fault,
    c.reason
from temp.word_standings as w
left join conflicts as c on w.claim_key = c.claim_key and w.node = c.node
left join temp.number_rivals as r on w.claim_key = r.claim_key and w.node = r.node
order by w.claim_key, w.token

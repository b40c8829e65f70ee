-- One row is an item without a verb, with the line ending in a colon that it completes.
with sentences as (
    select
        c.claim_key,
        c.answer_key,
        c.text,
        s.is_addressed,
        not s.has_verb and not ends_with(c.text, ':') and not c.is_heading as is_item
    from temp.given_claims as c
    inner join temp.sentence_kinds as s on c.claim_key = s.claim_key
),

openings as (
    select * from sentences
    where not is_item
)

select
    item.claim_key,
    opening.text as lead_in
from sentences as item
asof inner join openings as opening
    on item.answer_key = opening.answer_key and item.claim_key > opening.claim_key
semi join temp.asserting_claims as c on item.claim_key = c.claim_key
where item.is_item and ends_with(opening.text, ':') and not opening.is_addressed

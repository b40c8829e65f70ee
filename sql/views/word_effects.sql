-- One row is a word of a pair that `why` has edited, with what deleting it does to the score.
--
-- token: Its number in the text or hypothesis, from 1.
-- word: The word as written.
-- effect: The pair's score less that without the word; above 0 where it speaks for entailment.
-- deleted_with: If it was never deleted alone, the smallest phrase that was, whose effect it has.
with deletions as (
    select
        *,
        unnest(tokens) as token
    from _store.what_if_edits
    where edit = 'deletion' and effect is not null
)

select
    d.system,
    d.dataset,
    d.pair_id,
    d.side,
    d.token,
    t.form as word,
    d.effect,
    if(len(d.tokens) > 1, d.words, null) as deleted_with
from deletions as d
inner join _store.tokens as t on d.parse_id = t.parse_id and d.token = t.token
qualify row_number() over (
    partition by d.system, d.pair_key, d.side, d.token order by len(d.tokens), d.tokens
) = 1

-- One row is a sentence of an answer that asserts something. Questions and refusals do not, nor do
-- headings and lead-ins without a verb or an amount, nor what speaks only of the answer, the
-- sources or the conversation.
select c.*  -- noqa: AM04
from temp.given_claims as c
inner join temp.sentence_kinds as s on c.claim_key = s.claim_key
where
    s.own_words > 0 and not (s.counts_words and s.plain_words = 0)
    and not regexp_matches(c.text, '^[^“"]*\?$')
    and not (s.is_refusal is true and not regexp_matches(c.text, '["“”]|\b(but|however)\b.{30}'))
    and not (ends_with(c.text, ':') and not s.has_own_verb and (s.is_addressed or not s.has_verb))
    and not (
        c.is_heading and not s.has_verb and not regexp_matches(c.text, '\p{Sc} ?\d|\d ?%|: .*\d')
    )

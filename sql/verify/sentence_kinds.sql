-- One row is a sentence of an answer, with the signs of whether it asserts anything.
with marked as (
    select
        c.claim_key,
        w.*,  -- noqa: AM04
        chat.list,
        w.is_content and chat.entry is null and w.tag not like 'PRP%' as is_own,
        w.tag in ('VBD', 'VBZ', 'VBP', 'MD') as is_finite,
        w.dep in ('nsubj', 'nsubjpass') and head.dep = 'ROOT' as is_subject
    from temp.given_claims as c
    inner join temp.text_words as w on c.parse_id = w.parse_id
    left join temp.text_words as head on w.parse_id = head.parse_id and w.head = head.token
    left join temp.checking_words as chat on w.lemma = chat.entry
)

select
    claim_key,
    bool_or(is_finite) as has_verb,
    bool_or(is_finite and is_own) as has_own_verb,
    count(*) filter (is_own) as own_words,
    count(*) filter (is_own and value is null) as plain_words,
    bool_or(lemma in ('word', 'character', 'sentence')) as counts_words,
    bool_or(list = 'about_text' or form in ('i', 'me', 'here')) is true as is_addressed,
    -- "I cannot say", "the passages do not mention it".
    bool_or(is_subject and (form = 'i' or list = 'about_text'))
    and bool_or(lemma in ('not', 'no', 'unable', 'apologize', 'sorry')) as is_refusal
from marked
group by claim_key

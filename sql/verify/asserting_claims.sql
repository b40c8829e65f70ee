-- One row is a sentence of an answer that asserts something. Questions do not, nor do headings and
-- lead-ins without a verb, nor what speaks only of the answer, the sources or the conversation.
with sentences as (
    select
        c.claim_key,
        bool_or(w.tag in ('VBD', 'VBZ', 'VBP', 'MD')) as has_verb,
        count(*) filter (w.is_content and chat.entry is null and w.tag not like 'PRP%')
            as own_words,
        count(*) filter (
            w.is_content and chat.entry is null and w.tag not like 'PRP%' and w.value is null
        ) as plain_words,
        bool_or(chat.list = 'about_text') is true as names_text,
        bool_or(w.lemma in ('word', 'character', 'sentence')) as counts_words,
        bool_or(w.form in ('i', 'me', 'here') and chat.list is distinct from 'about_text')
            as is_addressed
    from temp.given_claims as c
    inner join temp.text_words as w on c.parse_id = w.parse_id
    left join temp.checking_words as chat on w.lemma = chat.entry
    group by c.claim_key
)

select c.*  -- noqa: AM04
from temp.given_claims as c
inner join sentences as s on c.claim_key = s.claim_key
where
    s.own_words > 0 and not (s.counts_words and s.plain_words = 0)
    and not regexp_matches(c.text, '^[^“"]*\?$')
    and not (c.is_heading and not s.has_verb)
    and not (
        ends_with(c.text, ':') and (s.names_text or s.is_addressed or not s.has_verb)
    )

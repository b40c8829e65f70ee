-- One row is an apposition, as its copular paraphrase has it: "Paris, the capital" and "the
-- capital, Paris" both give (subj, capital, paris).
with appositions as (
    select
        w.parse_id,
        w.head,
        w.token,
        w.tag like 'NNP%' and anchor.tag in ('NN', 'NNS') as is_inverted
    from temp.batch_words as w
    inner join temp.batch_words as anchor
        on w.parse_id = anchor.parse_id and w.head = anchor.token
    where w.dep = 'appos'
)

select
    a.parse_id,
    'subj' as label,
    if(a.is_inverted, a.head, a.token) as head,
    if(a.is_inverted, a.token, a.head) as dependent,
    'apposition' as rule
from appositions as a

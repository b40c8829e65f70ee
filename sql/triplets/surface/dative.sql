-- One row is an indirect object, as its paraphrase with "to" has it: "gave Mary a book" gives
-- (to, give, mary).
select
    parse_id,
    'to' as label,
    head,
    token as dependent,
    'dative' as rule
from temp.batch_words
where dep = 'dative'

-- One row is a link of a relative pronoun, passed to its antecedent: "the firm that Yahoo bought"
-- gives (obj, buy, firm).
select
    l.parse_id,
    l.label,
    if(l.head = pronoun.token, pronoun.antecedent, l.head) as head,
    if(l.dependent = pronoun.token, pronoun.antecedent, l.dependent) as dependent,
    'relative-clause' as rule
from temp.batch_words as pronoun
inner join temp.batch_links as l on pronoun.parse_id = l.parse_id
where pronoun.antecedent is not null and pronoun.token in (l.head, l.dependent)

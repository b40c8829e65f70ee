-- One row is two neighbours in a coordination, labelled by its conjunction: "tea or coffee" gives
-- (or, tea, coffee). A comma in a list counts as the conjunction that follows it.
with conjunctions as (
    select
        parse_id,
        head,
        arg_max(if(lemma in ('&', 'as'), 'and', lemma), token) as lemma
    from temp.batch_words
    where dep = 'cc'
    group by all
)

select
    w.parse_id,
    coalesce(earlier.lemma, later.lemma, 'and') as label,
    w.head,
    w.token as dependent,
    'coordination' as rule
from temp.batch_words as w
left join conjunctions as earlier on w.parse_id = earlier.parse_id and w.head = earlier.head
left join conjunctions as later on w.parse_id = later.parse_id and w.token = later.head
where w.dep = 'conj'

-- One row is a preposition folded into a label: "capital of France" gives (of, capital, france),
-- and "ran out of town" gives (out_of, run, town).
with prepositions as (
    select
        w.parse_id,
        w.token,
        w.dep,
        w.head,
        lower(t.form) as form
    from temp.batch_words as w
    inner join temp.batch_trees as t on w.parse_id = t.parse_id and w.token = t.token
    where w.dep = 'prep' or (t.pos in ('ADP', 'SCONJ') and w.dep in ('dative', 'pcomp', 'conj'))
),

phrases as (
    select
        p.parse_id,
        p.token,
        coalesce(above.head, particle.head, p.head) as head,
        concat_ws('_', if(above.token + 1 = p.token, above.form, null), p.form, below.form) as label
    from prepositions as p
    left join prepositions as above on p.parse_id = above.parse_id and p.head = above.token
    left join temp.batch_words as particle
        on p.parse_id = particle.parse_id and p.head = particle.token and particle.dep = 'prt'
    -- In "because of rain", both "of" and "rain" hang on "because".
    left join prepositions as below
        on p.parse_id = below.parse_id and p.token = below.head and p.token + 1 = below.token
)

select
    phrases.parse_id,
    phrases.label,
    phrases.head,
    w.token as dependent,
    'preposition' as rule
from phrases
inner join temp.batch_words as w on phrases.parse_id = w.parse_id and phrases.token = w.head
where w.dep in ('pobj', 'pcomp')

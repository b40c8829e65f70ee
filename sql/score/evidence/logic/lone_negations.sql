-- One row is a pair with a negator on one side only. If that is the text, denied_share is how much
-- of the text the hypothesis asserts, or a kind of it.
with sides as (
    select
        w.pair_key,
        min(w.form) filter (w.side = 'text') as in_text,
        min(w.form) filter (w.side = 'hypothesis') as in_hypothesis
    from temp.pair_words as w
    semi join temp.batch_lists as l on w.lemma = l.lemma and l.list = 'negator'
    group by w.pair_key
),

denied as (
    select
        t.pair_key,
        count(distinct s.t.node) / count(distinct t.node) as share
    from temp.pair_nodes as t
    semi join sides on t.pair_key = sides.pair_key and sides.in_hypothesis is null
    anti join temp.batch_lists as l on t.lemma = l.lemma and l.list in ('light', 'negator')
    left join temp.supported_nodes as s
        on
            t.pair_key = s.pair_key and t.node = s.t.node
            and (s.support > _store.least_support() or s.how in ('hyponym', 'overlap'))
    where not t.in_hypothesis and t.class != 'other'
    group by t.pair_key
)

select
    s.pair_key,
    if(s.in_text is null, 'hypothesis', 'text') as side,
    coalesce(s.in_text, s.in_hypothesis) as word,
    denied.share as denied_share
from sides as s
left join denied on s.pair_key = denied.pair_key
where (s.in_text is null) != (s.in_hypothesis is null)

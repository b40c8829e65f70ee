-- One row is a token under its head, with what stops an operator on the way down to it.
with lists as (
    select
        list(lemma) filter (list = 'factive') as factives,
        list(lemma) filter (list = 'presupposing') as presupposing
    from temp.batch_lists
),

families as (
    select
        t.parse_id,
        t.head as token,
        bool_or(t.dep in ('nsubj', 'nsubjpass', 'csubj', 'expl')) as has_subject,
        bool_or(t.dep in ('aux', 'auxpass') and t.tag != 'TO') as has_auxiliary,
        bool_or(t.tag = 'TO') as is_infinitive,
        bool_or(t.dep in ('det', 'poss', 'nummod')) as has_determiner,
        bool_or(t.dep = 'poss' or t.lemma = 'the') as is_definite,
        bool_or(t.dep = 'mark' and list_contains(lists.presupposing, t.lemma)) as is_presupposed,
        min(t.token) filter (t.dep = 'cc' and t.lemma = 'but') as but_token,
        min(t.token) filter (t.lemma = ',' and t.token > t.head) as comma_token
    from temp.batch_trees as t
    cross join lists
    group by t.parse_id, t.head
)

select
    t.parse_id,
    t.head,
    t.token,
    t.dep,
    t.lemma,
    -- It is asserted on its own, whatever stands above it.
    coalesce(case t.dep
        when 'conj' then own.has_subject or up.but_token < t.token
        when 'relcl' then up.comma_token < t.token and h.pos = 'PROPN'
        when 'advcl' then own.is_presupposed
        when 'ccomp'
            then
                t.token < t.head
                or (list_contains(lists.factives, h.lemma) and t.tag not in ('VB', 'VBG'))
        else t.dep in ('parataxis', 'intj', 'punct', 'cc', 'mark')
    end, false) as is_apart,
    t.dep = 'conj' and (t.tag in ('VBD', 'VBZ') or own.has_auxiliary is true) as has_own_tense,
    t.dep = 'conj' and own.has_determiner is true as has_own_determiner,
    own.is_infinitive is true as is_infinitive,
    own.is_definite is true or t.pos = 'PROPN' as is_definite
from temp.batch_trees as t
cross join lists
inner join temp.batch_trees as h on t.parse_id = h.parse_id and t.head = h.token
left join families as own on t.parse_id = own.parse_id and t.token = own.token
inner join families as up on t.parse_id = up.parse_id and t.head = up.token

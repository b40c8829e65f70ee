-- One row is a side that is one plain statement: it opens with the subject of a tensed verb, and
-- has no quotation, aside or second main clause. `finite` is the word that bears the tense.
with under_roots as (
    select
        root.pair_key,
        root.side,
        root.token,
        arg_min(c, c.token)  -- noqa: RF02
        filter (c.dep in ('nsubj', 'nsubjpass', 'expl')) as subject,
        arg_min(c, c.token) filter (c.dep in ('aux', 'auxpass')) as auxiliary,  -- noqa: RF02
        count(*) filter (c.dep in ('aux', 'auxpass')) as auxiliaries,
        count(*) filter (c.dep in ('nsubj', 'nsubjpass', 'expl')) as subjects
    from temp.parent_words as root
    inner join temp.parent_words as c
        on root.pair_key = c.pair_key and root.side = c.side and root.token = c.head
    where root.head is null
    group by root.pair_key, root.side, root.token
)

select
    s.*,  -- noqa: AM04
    verb,  -- noqa: RF02
    u.subject,
    coalesce(u.auxiliary, verb) as finite,  -- noqa: RF02
    u.auxiliaries
from under_roots as u
inner join temp.parent_words as verb
    on u.pair_key = verb.pair_key and u.side = verb.side and u.token = verb.token
inner join temp.parent_sides as s on u.pair_key = s.pair_key and u.side = s.side
where
    s.sentences = 1 and not s.has_aside and verb.pos in ('VERB', 'AUX') and u.subjects = 1
    and u.subject.subtree[1] = 1 and u.subject.is_unbroken
    and coalesce(u.auxiliary.token, verb.token) > u.subject.token
    and coalesce(u.auxiliary.tag, verb.tag) in ('VBD', 'VBZ', 'VBP', 'MD')
    and not list_has_any(verb.dependents, ['conj', 'cc', 'parataxis', 'intj', 'dep', 'mark'])

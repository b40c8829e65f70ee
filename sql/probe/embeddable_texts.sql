-- One row is a text of one sentence that can follow "if" or "denied that" as it stands. It opens
-- with its subject, or with a phrase of time or place, and nothing it states falls outside it.
with clauses as (
    select
        root.pair_key,
        root.side,
        root.token,
        root.lemma,
        root.tag,
        arg_min(c, c.token) filter (c.dep != 'punct') as first_part,  -- noqa: RF02
        arg_min(c, c.token)  -- noqa: RF02
        filter (c.dep in ('nsubj', 'nsubjpass', 'expl')) as subject,
        arg_min(c, c.token) filter (c.dep in ('aux', 'auxpass')) as auxiliary,  -- noqa: RF02
        count(*) filter (c.dep in ('nsubj', 'nsubjpass', 'expl')) as subjects,
        bool_or(
            c.dep in ('parataxis', 'intj', 'dep', 'mark', 'neg')
            or (c.dep in ('ccomp', 'advcl') and c.token < root.token)
            or (c.dep = 'conj' and list_has_any(c.dependents, ['nsubj', 'nsubjpass', 'expl']))
            or c.word in ('but', 'however', 'also', 'too')
        ) as is_loose
    from temp.parent_words as root
    inner join temp.parent_words as c
        on root.pair_key = c.pair_key and root.side = c.side and root.token = c.head
    where root.head is null and root.side = 'text' and root.pos in ('VERB', 'AUX')
    group by root.pair_key, root.side, root.token, root.lemma, root.tag
)

select
    s.*,  -- noqa: AM04
    c.token as verb_token,
    c.lemma as verb_lemma,
    opening.end_offset as opening_end,
    opening.inner_form as opening
from clauses as c
inner join temp.parent_sides as s on c.pair_key = s.pair_key and c.side = s.side
inner join temp.parent_words as opening on c.pair_key = opening.pair_key and c.side = opening.side
inner join temp.parents as p on c.pair_key = p.pair_key
where
    opening.token = 1 and s.sentences = 1 and c.subjects = 1 and not c.is_loose
    and c.first_part.subtree[1] = 1 and regexp_matches(opening.form, '^[\pL\pN]')
    and (c.first_part.token = c.subject.token or opening.word in ('in', 'on', 'at', 'during'))
    and coalesce(c.auxiliary.token, c.token) > c.subject.token
    and coalesce(c.auxiliary.tag, c.tag) in ('VBD', 'VBZ', 'VBP')
    and c.subject.polarity != 'down'
    and not list_has_any(s.words, ['no', 'only', 'few', 'if', 'since', 'although'])
    and not regexp_matches(p.text, '[;:?—]|--| - |\.\.|[.!,]["”'')]+$')

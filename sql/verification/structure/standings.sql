-- One row is a claim with a line of its source. The line shows the claim if there is no gap between
-- them. They conflict if the only gap is a negation, an opposite, or swapped subject and object.
-- A proof may still close the gaps of a word that is broader, narrower, or added where
-- narrowing is safe.
with gaps as (
    select
        g.*,
        w.form,
        w.start_offset,
        w.end_offset,
        t.form as line_form,
        t.start_offset as line_start,
        t.end_offset as line_end,
        t.is_denied as is_denied_in_line,
        g.kind in ('word', 'dropped') and coalesce(w.lemma, t.lemma) in ('not', 'never', 'no')
            as is_negator,
        g.kind = 'polarity' and (w.pos = 'v' or w.is_past is not null) as is_reversed,
        g.kind in ('broader', 'narrower') or (g.kind = 'word' and w.polarity = 'down')
            as is_provable
    from temp.gaps as g
    inner join temp.couples as c on g.couple = c.couple
    left join temp.described_words as w on c.claim_parse = w.parse_id and g.token = w.token
    left join temp.described_words as t on c.line_parse = t.parse_id and g.line_token = t.token
),

counts as (
    select
        couple,
        count(*) as gaps,
        bool_and(is_provable) and count(*) <= 3 as is_provable,
        count(*) filter (is_negator) = 1 and bool_and(is_negator or kind = 'polarity')
            as is_negation,
        min(coalesce(form, line_form)) filter (is_negator) as denier,
        min(token) filter (is_reversed) as reversed
    from gaps
    group by couple
),

phrases as (
    select
        c.couple,
        w.token,
        min(part.start_offset) as start_offset,
        max(part.end_offset) as end_offset,
        if(w.tag like 'NN%' and w.tag not like 'NNP%', 'the ', '') || string_agg(
            if(part.tag like 'NNP%', part.form, lower(part.form)), ' ' order by part.token
        ) as phrase
    from temp.couples as c
    inner join temp.described_words as w on c.claim_parse = w.parse_id
    inner join temp.described_words as part
        on w.parse_id = part.parse_id and w.token = if(part.dep = 'compound', part.head, part.token)
    group by c.couple, w.token, w.tag
),

-- The line has the claim's subject as the verb's object, and its object as the subject.
swaps as (
    select
        m.couple,
        m.head,
        min(m.dependent) filter (m.label = 'subj') as subject,
        min(m.dependent) filter (m.label = 'obj') as object
    from temp.missing_triplets as m
    inner join temp.couples as c on m.couple = c.couple
    inner join _store.links as l
        on c.line_parse = l.parse_id and m.line_head = l.head and m.line_dependent = l.dependent
    where list_sort([m.label, l.label]) = ['obj', 'subj']
    group by all
),

conflicts as (
    select
        g.couple,
        'negation' as kind,
        g.start_offset,
        g.end_offset,
        g.line_start,
        g.line_end,
        if(
            g.is_denied_in_line,
            format(
                'the source has “{}” under “{}”', g.line_form, replace(n.denier, 'n''t', 'not')
            ),
            format('the source has “{}” without a negation', g.line_form)
        ) as reason
    from gaps as g
    inner join counts as n on g.couple = n.couple and g.token = n.reversed and n.is_negation
    where g.kind = 'polarity'
    union all
    select
        g.couple,
        g.kind,
        g.start_offset,
        g.end_offset,
        g.line_start,
        g.line_end,
        format('the source says “{}”, not “{}”', g.line_form, g.form) as reason
    from gaps as g
    semi join counts as n on g.couple = n.couple and n.gaps = 1
    where g.kind = 'opposite'
    union all
    select
        s.couple,
        'roles' as kind,
        least(subject.start_offset, object.start_offset) as start_offset,
        greatest(subject.end_offset, object.end_offset) as end_offset,
        t.start_offset as line_start,
        t.end_offset as line_end,
        format(
            if(
                verb.tag in ('VBD', 'VBZ', 'VBP'),
                'in the source it is {0} that {1} {2}',
                'in the source {0} and {2} have the opposite roles'
            ),
            object.phrase, verb.form, subject.phrase
        ) as reason
    from swaps as s
    inner join temp.couples as c on s.couple = c.couple
    inner join phrases as subject on s.couple = subject.couple and s.subject = subject.token
    inner join phrases as object on s.couple = object.couple and s.object = object.token
    inner join temp.described_words as verb on c.claim_parse = verb.parse_id and s.head = verb.token
    inner join temp.mapped_words as m on s.couple = m.couple and s.head = m.token
    inner join temp.described_words as t on c.line_parse = t.parse_id and m.line_token = t.token
    semi join counts as n on s.couple = n.couple and n.gaps = 2
    where verb.pos = 'v' and not list_has_any(verb.lists, ['reciprocal', 'light'])
)

select
    c.couple,
    coalesce(n.gaps, 0) as gaps,
    n.is_provable is true as is_provable,
    x.* exclude (couple)  -- noqa: RF02
from temp.couples as c
left join counts as n on c.couple = n.couple
left join conflicts as x on c.couple = x.couple
order by c.couple

-- One row is something that keeps a line from showing a claim, with the word on either side. A
-- couple with no gap is contained: the line has all its triplets, and asserts them as it does.
with recursive claimed as (
    select
        c.couple,
        w.*,  -- noqa: AM04
        m.line_token,
        m.relation
    from temp.couples as c
    inner join temp.described_words as w on c.claim_parse = w.parse_id
    left join temp.mapped_words as m on c.couple = m.couple and w.token = m.token
),

used as (
    select distinct
        couple,
        unnest(line_tokens) as token
    from temp.mapped_words
),

told as (
    select
        c.couple,
        w.*,  -- noqa: AM04
        used.token is not null as is_used
    from temp.couples as c
    inner join temp.described_words as w on c.line_parse = w.parse_id
    left join used on c.couple = used.couple and w.token = used.token
),

-- Each word with the one above it, and whether it holds when that one is left out.
hanging as (
    select
        w.*,
        above.is_used as is_under_used,
        above.polarity as head_polarity,
        above.tag = 'NNS' and not exists (
            select 1 from told as verb
            where verb.couple = w.couple and verb.dep = 'ROOT' and verb.is_past
        ) as is_in_a_rule,
        own.lists as own_lists,
        own.lemmas as own_lemmas,
        case w.dep
            when 'conj'
                then
                    not list_has_any(beside.lemmas, ['or', 'nor'])
                    and (
                        not list_has_any(beside.lists, ['modal', 'future', 'hedge', 'negator'])
                        or list_has_any(own.deps, ['nsubj', 'nsubjpass'])
                    )
            when 'ccomp'
                then
                    list_contains(above.lists, 'factive') and w.tag != 'VB'
                    or (w.token < above.token and not list_contains(above.lists, 'non_factive'))
            when 'advcl'
                then
                    list_has_any(own.lemmas, ['after', 'when', 'while']) and w.is_past
                    or list_contains(own.lists, 'presupposing')
            else w.dep not in ('xcomp', 'pcomp', 'csubj', 'csubjpass', 'acl', 'oprd', 'acomp')
        end is true as stands_alone
    from told as w
    inner join told as above on w.couple = above.couple and w.head = above.token
    left join temp.word_families as own on w.parse_id = own.parse_id and w.token = own.token
    left join temp.word_families as beside on w.parse_id = beside.parse_id and w.head = beside.token
),

-- From each clause of the claim up through the words that it leaves out. A relative clause holds
-- wherever its noun stands.
climb as (
    select
        couple,
        token,
        head,
        dep,
        stands_alone
    from hanging
    where is_used and not is_under_used and not is_free
    union
    select
        h.couple,
        h.token,
        h.head,
        h.dep,
        h.stands_alone
    from climb as c
    inner join hanging as h on c.couple = h.couple and c.head = h.token
    where c.dep not in ('relcl', 'appos') and not h.is_used
)

select
    couple,
    coalesce(relation, 'word') as kind,
    token,
    line_token
from claimed
where (relation in ('same', 'synonym') or is_free) is not true
union all
select
    couple,
    'triplet' as kind,
    dependent as token,
    line_dependent as line_token
from temp.missing_triplets
union all
select
    c.couple,
    case
        when c.is_denied != t.is_denied or c.polarity != t.polarity then 'polarity'
        when c.is_past != t.is_past then 'tense'
        -- Such as a "may" or an "all" that the line has elsewhere.
        when c.dep in ('aux', 'det', 'predet', 'preconj') and above.line_token != t.head then 'word'
    end as kind,
    c.token,
    c.line_token
from claimed as c
inner join told as t on c.couple = t.couple and c.line_token = t.token
left join claimed as above on c.couple = above.couple and c.head = above.token
where
    not c.is_free and not (c.is_content and c.pos != 'v' and c.is_past is null and c.dep != 'nsubj')
    and kind is not null
union all
select
    couple,
    'context' as kind,
    null as token,
    head as line_token
from climb
where not stands_alone
union all
select
    couple,
    'dropped' as kind,
    null as token,
    token as line_token
from hanging
where
    is_under_used and not is_used and not is_free
    and (
        list_has_any(
            lists,
            [
                'negator', 'like_not', 'like_no', 'modal', 'future', 'hedge', 'privative',
                'excepting', 'conditional', 'quantifier'
            ]
        )
        or lemma in ('or', 'until') or list_contains(own_lists, 'conditional')
        or (head_polarity != 'up' and dep not in ('conj', 'cc', 'appos'))
        -- What holds of full-time staff, or when a thing is done, may not hold of all or always.
        or (is_in_a_rule and dep in ('amod', 'compound', 'nmod', 'prep', 'relcl', 'acl'))
        or (is_past is false and list_has_any(own_lemmas, ['when', 'once', 'after', 'until']))
    )

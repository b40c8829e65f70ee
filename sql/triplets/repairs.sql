-- One row is a new link for a token, where the parser took a garden path to an ungrammatical tree.
with tokens as not materialized (
    select * from temp.batch_tokens
    where morph is null
),

-- With an article and a full stop it is no headline, and with "the" hardly a caption: it is a
-- sentence, so a noun cannot be its root.
verbless as (
    select
        noun.parse_id,
        noun.token,
        bool_or(x.lemma = 'the') as is_definite,
        max(x.token) as full_stop
    from tokens as noun
    inner join tokens as x on noun.parse_id = x.parse_id and noun.token = x.head
    where noun.head is null and noun.pos = 'NOUN' and x.lemma in ('a', 'an', 'the', '.')
    group by all
    having bool_or(x.lemma = '.') and bool_or(x.lemma != '.')
),

-- Clauses that may be misplaced, each with the noun or verb that it hangs on.
clauses as (
    select
        v.parse_id,
        v.token,
        v.dep,
        v.head,
        min(x.token) filter (x.dep = 'nsubj' and x.tag not like 'W%') as subject,
        coalesce(bool_or(x.dep in ('mark', 'agent') or x.tag like 'W%'), false) as is_marked
    from tokens as v
    left join tokens as x on v.parse_id = x.parse_id and v.token = x.head
    where v.dep in ('acl', 'relcl', 'ccomp', 'csubj') and v.tag in ('VBD', 'VBN', 'VBZ', 'VBP')
    group by all
),

repairs as (
    -- "The guard who helped the painter slept.": the relative clause has swallowed the main verb.
    select
        noun.parse_id,
        unnest([matrix.token, noun.token, matrix.subject]) as token,
        unnest(['ROOT', 'nsubj', 'dobj']) as dep,
        unnest([null, matrix.token, relative.token]) as head
    from verbless as noun
    inner join clauses as relative
        on noun.parse_id = relative.parse_id and noun.token = relative.head
    inner join clauses as matrix on noun.parse_id = matrix.parse_id and relative.token = matrix.head
    where
        noun.is_definite and relative.dep = 'relcl'
        and matrix.dep = 'ccomp' and not matrix.is_marked
    union all
    -- "The sailor paid in cash.": the main verb is taken for a participle.
    select
        noun.parse_id,
        unnest([matrix.token, noun.token]) as token,
        unnest(['ROOT', 'nsubj']) as dep,
        unnest([null, matrix.token]) as head
    from verbless as noun
    inner join clauses as matrix on noun.parse_id = matrix.parse_id and noun.token = matrix.head
    where
        matrix.dep = 'acl' and matrix.token = noun.token + 1
        and matrix.subject is null and not matrix.is_marked
        and (noun.is_definite or noun.full_stop = matrix.token + 1)
    union all
    -- "The sailor paid in cash left.": with no "that", a clause cannot be a subject.
    select
        parse_id,
        unnest([token, subject]) as token,
        unnest(['acl', 'nsubj']) as dep,
        unnest([subject, head]) as head
    from clauses
    where dep = 'csubj' and token = subject + 1 and not is_marked
)

-- A text that calls for two repairs of one token is beyond these rules.
select *
from repairs
where token is not null
qualify
    count(*) over (partition by parse_id) = count(distinct token) over (partition by parse_id)

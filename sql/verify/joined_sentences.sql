-- One row is a sentence that bears on a claim. The first is the most relevant, and each further one
-- has the most of the claim's words that those before it lack.
with recursive covers as (
    select
        d.claim_key,
        d.parse_id,
        d.relevance,
        list(distinct w.token) as tokens
    from temp.drawn_sentences as d
    inner join temp.word_sources as w on d.claim_key = w.claim_key and d.parse_id = w.parse_id
    group by all
),

picks as (
    select
        claim_key,
        1 as pick,
        arg_max(parse_id, (relevance, -parse_id)) as parse_id,
        arg_max(tokens, (relevance, -parse_id)) as covered
    from covers
    group by claim_key
    union all
    select
        p.claim_key,
        p.pick + 1 as pick,
        c.parse_id,
        list_distinct(p.covered || c.tokens) as covered
    from picks as p
    inner join covers as c on p.claim_key = c.claim_key
    where p.pick < 3 and not list_has_all(p.covered, c.tokens)
    qualify
        row_number() over (
            partition by p.claim_key
            order by
                len(list_distinct(p.covered || c.tokens)) desc, c.relevance desc, c.parse_id asc
        ) = 1
)

select
    claim_key,
    pick,
    parse_id
from picks

-- One row is a summary or an answer that a system has checked against its sources.
--
-- position: Its place in its file, from 1.
-- answer: Its text, exactly as given.
-- sources: The texts that it is to rest on, as a list.
-- meta: Its other fields, as JSON.
-- claims: How many claims it makes.
-- unsupported: How many of them are not supported.
-- signature: What the result depends on.
with counts as (
    select
        system,
        dataset,
        answer_id,
        count(*) as claims,
        count(*) filter (label is distinct from 'supported') as unsupported
    from _store.claims
    group by all
)

select
    v.system,
    v.dataset,
    v.answer_id,
    a.position,
    a.answer,
    s.documents as sources,
    a.meta::json as meta,
    coalesce(c.claims, 0) as claims,
    coalesce(c.unsupported, 0) as unsupported,
    v.signature
from _store.verifications as v
inner join _store.given_answers as a on v.dataset = a.dataset and v.answer_id = a.answer_id
inner join _store.given_sources as s on a.dataset = s.dataset and a.source = s.source
left join counts as c on v.system = c.system and v.dataset = c.dataset and v.answer_id = c.answer_id

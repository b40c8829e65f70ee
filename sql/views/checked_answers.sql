-- One row is a summary or an answer that a system has checked against its sources.
--
-- position: Its place in its file, from 1.
-- answer: Its text, exactly as given.
-- sources: The texts that it is to rest on, as a list.
-- meta: Its other fields, as JSON.
-- claims: How many claims it makes.
-- unsupported: How many of them are not supported.
-- signature: What the result depends on.
-- question: The question that it answers, if one was given.
-- faithful: Whether every claim is supported.
-- score: That of its weakest claim, from 0 to 1; 1 if it makes none.
-- reason: The verdict in one sentence.
-- passed_over: How many of its sentences and blocks of code were not checked.
with counts as (
    select
        run_id,
        pair_key,
        count(*) as claims,
        count(*) filter (label is distinct from 'supported') as unsupported
    from _store.claims
    group by all
)

select
    p.system,
    p.dataset,
    a.answer_id,
    a.position,
    a.answer,
    list_transform(a.documents, lambda document: document.text) as sources,  -- noqa: RF01
    a.meta,
    coalesce(c.claims, 0) as claims,
    coalesce(c.unsupported, 0) as unsupported,
    r.signature,
    a.question,
    coalesce(x.label = 'entailment', false) as faithful,
    x.score,
    x.rationale as reason,
    json_array_length(v.passed_over)::bigint as passed_over
from _store.verifications as v
inner join _store.runs as r on v.run_id = r.run_id
inner join _store.run_pairs as p on v.run_id = p.run_id and v.pair_key = p.pair_key
inner join _store.predictions as x on v.run_id = x.run_id and v.pair_key = x.pair_key
inner join answers as a on p.dataset = a.dataset and p.pair_id = a.answer_id
left join counts as c on v.run_id = c.run_id and v.pair_key = c.pair_key

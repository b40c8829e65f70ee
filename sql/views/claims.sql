-- One row is a claim of an answer, as a system has checked it against the answer's sources.
--
-- start_offset: The characters before it in the answer as it was given.
-- end_offset: The characters up to its end.
-- claim: The answer's text between those offsets.
-- label: supported, contradicted or not_found; null if the system gave no answer.
-- score: From 0 to 1, and higher for better supported.
-- passage: The sentences of the sources that bear on it most; null if none shares a word with it.
-- documents: The documents that those are from.
-- hypothesis: The claim as it was judged: without markup, with its pronoun or lead-in resolved.
-- spans: Its rows of unsupported_spans, as a list.
-- measures: What the score weighs, as JSON.
with spans as (
    select
        c.system,
        c.dataset,
        c.answer_id,
        c.start_offset,
        list(
            {
                'start_offset': s.start_offset,
                'end_offset': s.end_offset,
                'words': s.words,
                'kind': s.kind,
                'reason': s.reason
            } order by s.start_offset
        ) as spans
    from _store.claims as c
    inner join unsupported_spans as s
        on
            c.system = s.system and c.dataset = s.dataset and c.answer_id = s.answer_id
            and s.start_offset between c.start_offset and c.end_offset - 1
    group by all
)

select
    c.system,
    c.dataset,
    c.answer_id,
    c.start_offset,
    c.end_offset,
    substring(a.answer, c.start_offset + 1, c.end_offset - c.start_offset) as claim,
    c.label,
    c.score,
    c.passage,
    c.documents,
    c.hypothesis,
    coalesce(s.spans, []) as spans,
    c.measures
from _store.claims as c
inner join _store.given_answers as a on c.dataset = a.dataset and c.answer_id = a.answer_id
left join spans as s
    on
        c.system = s.system and c.dataset = s.dataset and c.answer_id = s.answer_id
        and c.start_offset = s.start_offset

-- One row is a claim of an answer, as a system has checked it against the answer's sources.
--
-- start_offset: The characters before it in the answer as it was given.
-- end_offset: The characters up to its end.
-- claim: The answer's text between those offsets.
-- label: supported, unconfirmed, contradicted or not_found; null if the system gave no verdict.
-- score: From 0 to 1, and higher for better supported.
-- passage: The lines of the sources that bear on it most; null if none shares a word with it.
-- documents: The documents that those are from.
-- hypothesis: The claim as it was judged: without markup, with its pronoun or lead-in resolved.
-- spans: Its rows of unsupported_spans, as a list.
-- measures: What the score weighs, as JSON.
-- reason: Why it is not supported.
-- quotes: The passage as JSON, a line at a time, with the words that match or conflict.
with spans as (
    select
        c.run_id,
        c.pair_key,
        c.start_offset,
        list(
            {
                'start_offset': s.start_offset,
                'end_offset': s.end_offset,
                'words': p.answer[s.start_offset + 1:s.end_offset],
                'kind': s.kind,
                'reason': s.reason
            } order by s.start_offset
        ) as spans
    from _store.claims as c
    inner join _store.checked_pairs as p on c.run_id = p.run_id and c.pair_key = p.pair_key
    inner join _store.unsupported_spans as s
        on
            c.run_id = s.run_id and c.pair_key = s.pair_key
            and s.start_offset between c.start_offset and c.end_offset - 1
    group by all
),

quoted as (
    select
        *,
        flatten((quotes -> '$[*].documents')::json::varchar[][]) as names
    from _store.claims
)

select
    p.system,
    p.dataset,
    p.answer_id,
    c.start_offset,
    c.end_offset,
    p.answer[c.start_offset + 1:c.end_offset] as claim,
    c.label,
    c.score,
    nullif(array_to_string(c.quotes ->> '$[*].text', ' '), '') as passage,
    [
        c.names[n] for n in range(1, len(c.names) + 1)  -- noqa: RF02
        if list_position(c.names, c.names[n]) = n  -- noqa: RF02
    ] as documents,
    c.hypothesis,
    coalesce(s.spans, []) as spans,
    c.measures,
    c.reason,
    c.quotes
from quoted as c
inner join _store.checked_pairs as p on c.run_id = p.run_id and c.pair_key = p.pair_key
left join spans as s
    on c.run_id = s.run_id and c.pair_key = s.pair_key and c.start_offset = s.start_offset

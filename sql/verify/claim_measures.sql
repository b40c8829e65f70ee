-- One row is a claim with the measures of its wording that its score weighs.
with grams as materialized (
    select
        parse_id,
        form || ' ' || lead(form) over text as bigram,
        bigram || ' ' || lead(form, 2) over text || ' ' || lead(form, 3) over text as run
    from temp.text_words
    window text as (partition by parse_id order by token)
),

held as materialized (
    select distinct
        s.source,
        unnest([g.bigram, g.run]) as gram
    from temp.source_sentences as s
    inner join grams as g on s.parse_id = g.parse_id
),

copying as (
    select
        c.claim_key,
        count(b.gram) / greatest(count(g.bigram), 1) as shared_bigrams,
        count(r.gram) / greatest(count(g.run), 1) as shared_runs
    from temp.asserting_claims as c
    inner join grams as g on c.parse_id = g.parse_id
    left join held as b on c.source = b.source and g.bigram = b.gram
    left join held as r on c.source = r.source and g.run = r.gram
    group by c.claim_key
),

words as (
    select
        claim_key,
        sum(weight * (1 - anywhere)) as lacking,
        lacking / sum(weight) as lacking_share,
        sum(weight * (anywhere - nearby)) as apart,
        sum(weight * (nearby - at_best)) / sum(weight) as joined_share,
        count(*) filter (fault = 'name') as names,
        count(*) filter (fault = 'number' and reason is null) as numbers,
        count(reason) as conflicts
    from temp.judged_words
    group by claim_key
)

select
    c.claim_key,
    c.shared_bigrams,
    c.shared_runs,
    ln(1 + coalesce(w.lacking, 0)) as lacking_words,
    coalesce(w.lacking_share, 0) as lacking_share,
    ln(1 + coalesce(w.apart, 0)) as distant_words,
    coalesce(w.joined_share, 0) as joined_share,
    least(coalesce(w.names, 0), 1)::double as lacking_name,
    least(coalesce(w.numbers, 0), 1)::double as lacking_number,
    least(coalesce(w.conflicts, 0), 1)::double as conflict
from copying as c
left join words as w on c.claim_key = w.claim_key
order by c.claim_key

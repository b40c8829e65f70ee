-- One row is a claim with the measures of its wording that its score weighs.
with parts as materialized (
    select
        w.parse_id,
        w.form || ' ' || lead(w.form) over text || ' ' || lead(w.form, 2) over text || ' '
        || lead(w.form, 3) over text as run,
        w.lemma || ' ' || w.dep || ' ' || head.lemma as link
    from temp.text_words as w
    left join temp.text_words as head on w.parse_id = head.parse_id and w.head = head.token
    window text as (partition by w.parse_id order by w.token)
),

held as materialized (
    select distinct
        s.source,
        unnest([p.run, p.link]) as part
    from temp.source_sentences as s
    inner join parts as p on s.parse_id = p.parse_id
),

copying as (
    select
        c.claim_key,
        count(l.part) / greatest(count(p.link), 1) as shared_links,
        coalesce(count(r.part) / nullif(count(p.run), 0), shared_links) as shared_runs
    from temp.asserting_claims as c
    inner join parts as p on c.parse_id = p.parse_id
    left join held as l on c.source = l.source and p.link = l.part
    left join held as r on c.source = r.source and p.run = r.part
    group by c.claim_key
),

words as (
    select
        claim_key,
        sum(weight * (1 - anywhere)) / sum(weight) as lacking_share,
        count(*) filter (anywhere = 0 and pos = 'n') as nouns,
        count(*) filter (fault = 'name') as names,
        count(*) filter (fault = 'number') as numbers,
        count(reason) as conflicts
    from temp.judged_words
    group by claim_key
),

relevances as (
    select
        claim_key,
        max(relevance) as relevance
    from temp.drawn_sentences
    group by claim_key
)

select
    c.claim_key,
    c.shared_links,
    c.shared_runs,
    coalesce(r.relevance, 0) as relevance,
    round(coalesce(w.lacking_share, 0), 9) as lacking_share,
    ln(1 + coalesce(w.nouns, 0)) as lacking_nouns,
    least(coalesce(w.names, 0), 1)::double as lacking_name,
    least(coalesce(w.numbers, 0), 1)::double as lacking_number,
    least(coalesce(w.conflicts, 0), 1)::double as conflict
from copying as c
left join words as w on c.claim_key = w.claim_key
left join relevances as r on c.claim_key = r.claim_key
order by c.claim_key

-- One row is one of the $most stored verdicts of $author that are likeliest to show a change, of
-- all or of those on these ids. Several orders take turns: the closest calls for each label, for
-- each label on each gold label and for each dataset; the oldest, the newest and the longest.
-- Parameters: $author, $most; optionally $text_ids, $hypothesis_ids.
with wanted as (
    select
        unnest($text_ids::int[]) as text_id,
        unnest($hypothesis_ids::int[]) as hypothesis_id
),

homes as (
    select
        text_id,
        hypothesis_id,
        max(dataset_id) as dataset_id,
        max(gold) as gold
    from _store.pairs
    group by text_id, hypothesis_id
),

own as (
    select
        v.rowid as age,
        homes.dataset_id,
        homes.gold,
        [v.p_entailment, v.p_neutral, v.p_contradiction, v.p_not_entailment] as chances,
        list_reverse_sort(chances) as best,
        coalesce(v.label, list_position(chances, coalesce(best[1], -1))::varchar) as verdict,
        best[1] - best[2] as margin,
        hash(v.text_id, v.hypothesis_id) as lot,
        strlen(t.text) as size
    from _store.verdicts as v
    inner join _store.texts as t on v.text_id = t.text_id
    left join homes on v.text_id = homes.text_id and v.hypothesis_id = homes.hypothesis_id
    left join wanted on v.text_id = wanted.text_id and v.hypothesis_id = wanted.hypothesis_id
    where v.author = $author and ($text_ids::int[] is null or wanted.text_id is not null)
),

chosen as (
    select
        age,
        row_number() over (partition by verdict order by margin, lot) as in_label,
        least(
            in_label,
            row_number() over (partition by verdict, gold order by margin, lot),
            row_number() over (partition by dataset_id order by margin, lot),
            row_number() over (order by age),
            row_number() over (order by age desc),
            row_number() over (order by size desc, lot asc)
        ) as turn
    from own
    order by turn, in_label, age
    limit $most
)

select
    v.*,  -- noqa: AM04
    t.text,
    h.text as hypothesis
from _store.verdicts as v
inner join chosen on v.rowid = chosen.age
inner join _store.texts as t on v.text_id = t.text_id
inner join _store.texts as h on v.hypothesis_id = h.text_id
order by chosen.age

-- Is the system surer of its verdicts than it is right?
-- One row is all its verdicts, or the surest ones, against the errors that their confidence allows.
-- Parameters: $title.
with cuts as (
    select unnest([0, 0.9]) as cut
)

select
    'confidence' as topic,
    count(*) filter (c.is_error) as hits,
    count(*) as trials,
    1 - avg(c.confidence) as chance,
    (hits - trials * chance) / c.total as effect,
    hits / trials - chance >= 0.05 as is_large,
    format(
        '{} is on average {} sure of {}, and right on {} of them', $title,
        _store.percent(1 - chance),
        if(cuts.cut = 0, 'its ', 'its surest ') || _store.counted(trials, 'verdict'),
        _store.percent(1 - hits / trials)
    ) as finding,
    'Do not read its confidence as a probability; `toolkit calibration` shows what it is worth.'
        as advice,
    list(c.member) filter (c.is_error) as pairs
from temp.audit_confidences as c
inner join cuts on c.confidence >= cuts.cut
group by cuts.cut, c.total
qualify row_number() over (partition by trials order by cuts.cut) = 1

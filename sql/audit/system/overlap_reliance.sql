-- Does the system take shared words for entailment?
-- One row is a cut through the overlap. It misleads on a pair that lies above it and is not
-- entailed, or below it and is. Each gold label is compared with itself, so that a confused class
-- is not taken for this fault.
-- Parameters: $title.
with tenths as (
    select unnest(range(3, 11)) / 10 as cut
),

sided as (
    select
        o.gold,
        o.total,
        o.member,
        tenths.cut,
        (o.overlap >= tenths.cut) != (o.gold = 'entailment') as misleads,
        coalesce((o.label = 'entailment') != (o.gold = 'entailment'), false) as is_wrong
    from temp.audit_outcomes as o
    cross join tenths
),

strata as (
    select
        cut,
        total,
        gold = 'entailment' as is_entailed,
        count(*) filter (misleads) as misled,
        count(*) filter (misleads and is_wrong) as errors,
        count(*) filter (not misleads) as others,
        count(*) filter (not misleads and is_wrong) as other_errors,
        -- A challenge set may have no other pairs, and then a coin is the comparison.
        cut = 1 and not is_entailed and others < 10 and misled > 9 * others as is_challenge,
        if(is_challenge, 0.5, (errors + other_errors) / count(*)) as pooled,
        if(is_challenge, 0.5, if(others = 0, pooled, other_errors / others)) as usual,
        list(member) filter (misleads and is_wrong) as pairs
    from sided
    group by cut, total, gold
),

cuts as (
    select
        cut,
        sum(errors)::bigint as hits,
        sum(misled)::bigint as trials,
        sum(misled * pooled) / trials as chance,
        sum(errors - misled * usual) as excess,
        excess / any_value(total) as effect,
        sum(other_errors) / sum(others) as other_rate,
        sum(others) as n_others,
        flatten(list(pairs) filter (errors > 0)) as pairs
    from strata
    group by cut
    having trials > 0
)

select
    'overlap' as topic,
    hits,
    trials,
    chance,
    effect,
    excess / trials >= 0.15 as is_large,
    format(
        '{} leans on word overlap: it errs on {} of the {} where taking an overlap of {} for '
        || 'entailment misleads{}',
        $title, _store.percent(hits / trials), _store.counted(trials, 'pair'),
        _store.percent(cut) || if(cut < 1, ' or more', ''),
        if(n_others > 0, ', against ' || _store.percent(other_rate) || ' of the others', '')
    ) as finding,
    'Train it on pairs that share their words and are not entailed, or put `hybrid` over it.'
        as advice,
    pairs
from cuts

-- Does the system take one class for another?
-- One row is a gold label with a wrong verdict. It is tested against the errors on the other
-- labels, and against the right verdict, which it must not outnumber.
-- Merges into: overlap-reliance.
-- Parameters: $title.
with classes as (
    select
        expected,
        total,
        count(*) as n,
        count(*) filter (given = expected) as n_right,
        any_value(errors) - (n - n_right) as other_errors
    from temp.audit_outcomes
    group by expected, total
),

cells as (
    select
        c.*,
        o.given,
        count(*) as hits,
        list(o.member) as pairs
    from temp.audit_outcomes as o
    inner join classes as c on o.expected = c.expected
    where o.given is distinct from o.expected
    group by all
),

tests as (
    select
        *,
        n as trials,
        other_errors as rest_hits,
        total - n as rest_trials,
        other_errors / (total - n) as usual,
        ', while it errs on ' || _store.percent(usual) || ' of the other pairs' as contrast
    from cells
    where n < total
    union all by name
    select
        *,
        hits + n_right as trials,
        0.5::double as chance,
        n_right / n as usual,
        ', and gets ' || _store.percent(usual) || ' of them right' as contrast
    from cells
)

select
    expected || ' as ' || coalesce(given, 'no answer') as topic,
    hits,
    trials,
    rest_hits,
    rest_trials,
    chance,
    (hits - n * usual) / total as effect,
    hits / n - usual >= 0.1 as is_large,
    format(
        '{} {} for {} of the {} labelled {}{}', $title,
        coalesce('says ' || given, 'gives no answer'), _store.percent(hits / n),
        _store.counted(n, 'pair'), expected, contrast
    ) as finding,
    if(
        given is null,
        'See what it replied with `toolkit explain`, and mend its prompt or its output.',
        format(
            'Check the order of its labels and its threshold, then train it on more pairs that '
            || 'tell {} from {}.', expected, given
        )
    ) as advice,
    pairs
from tests

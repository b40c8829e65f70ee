-- Does the system fail rewrites of the pairs that it gets right?
-- One row is a kind of rewrite. A system may fail as many as it fails other pairs, and a tenth
-- in any case, since a rewrite may be faulty.
-- Parameters: $title, $quoted_dataset.
with parents as (
    select not coalesce(_store.agree(v.label, p.gold), false) as is_error
    from temp.audit_pairs as p
    inner join temp.audit_verdicts as v on p.pair_id = v.pair_id
    where p.gold is not null
),

errors as (
    select greatest(0.1, _store.wilson(avg(is_error::int), count(*), 1)) as chance from parents
),

judged as (
    select
        *,
        not coalesce(_store.agree(label, expected), false) as failed
    from temp.audit_rewritten
)

select
    r.family as topic,
    count(*) filter (r.failed) as hits,
    count(*) as trials,
    errors.chance,
    r.share * (hits / trials - errors.chance) as effect,
    hits / trials - errors.chance >= 0.1 as is_large,
    format('{} ({} of {:,})', r.rewrite, _store.percent(hits / trials), trials) as aside,
    format(
        '{} fails {} of {} of the kind {}, after which {}', $title,
        _store.percent(hits / trials), _store.counted(trials, 'rewrite'), r.rewrite,
        case r.family
            when 'entailment-goes' then 'the hypothesis no longer follows'
            when 'entailment-stays' then 'the hypothesis still follows'
            else 'the label is the same'
        end
    ) as finding,
    format(
        'Train it on such pairs: `toolkit probe {} --kind {}` stores them with their labels.',
        $quoted_dataset, r.rewrite
    ) as advice,
    list({
        'size': length(r.text), 'pair_id': r.pair_id, 'label': r.label, 'other_gold': r.expected,
        'other_text': r.text, 'other_hypothesis': r.hypothesis
    }) filter (r.failed) as pairs
from judged as r
cross join errors
group by r.family, r.rewrite, r.share, errors.chance

-- Do strong systems agree against a gold label?
-- One row is all the pairs where they do, against how often they would by erring independently.
select
    'labels' as topic,
    count(*) filter (is_doubted) as hits,
    count(*) as trials,
    avg(v.chance) as chance,
    hits / (select count(*) from temp.audit_pairs) as effect,
    true as is_large,
    format(
        '{} may have the wrong gold label: every strong run ({} in all) gives {} one other label',
        _store.counted(hits, 'pair'), max(systems), if(hits = 1, 'it', 'each')
    ) as finding,
    'Read them, since models also share mistakes, and correct them with `toolkit annotate`.'
        as advice,
    list({
        'doubt': -mean_confidence, 'position': position, 'pair_id': pair_id, 'label': suggested
    }) filter (is_doubted) as pairs
from temp.audit_votes as v

-- One row is a check that an id or name is unique, with the number of rows that break it.
select
    unnest([
        'datasets have distinct names', 'pairs have distinct keys', 'pairs have distinct ids',
        'texts are stored once',
        'texts are parsed once per parser',
        'a system has one run per dataset', 'a pair has one annotation'
    ]) as name,
    unnest([
        (select count(*) - count(distinct name) from _store.datasets),
        (select count(*) - count(distinct pair_key) from _store.pairs),
        (select count(*) - count(distinct row(dataset_id, pair_id)) from _store.pairs),
        (select count(*) - count(distinct text) from _store.texts),
        (select count(*) - count(distinct row(parser_id, text_id)) from _store.parses),
        (select count(*) - count(distinct row(system, dataset_id)) from _store.runs),
        (select count(pair_key) - count(distinct pair_key) from _store.annotations)
    ]) as problems

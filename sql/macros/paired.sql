-- One row is a labelled pair that two systems decide, with both counted on the classes of the one
-- that has fewer. The other arguments are those of `_store.judged`, and the groups are a's.
-- noqa: disable=LT02,RF02
create or replace macro _store.paired(
    one, other, of_dataset, of_slice, groupings, separator, two_way, on_original
) as table
select
    a.dataset,
    a.pair_id,
    a.in_groups,
    least(a.classes, b.classes) as common_classes,
    a.classes != b.classes as is_mixed,
    _store.counted_as(a.gold, common_classes) as expected,
    _store.counted_as(a.finer_label, common_classes) as given_a,
    _store.counted_as(b.finer_label, common_classes) as given_b,
    (given_a is not distinct from expected) as a_correct,
    (given_b is not distinct from expected) as b_correct,
    a,
    b
from _store.judged([one], [of_dataset], of_slice, groupings, separator, two_way, on_original) as a
inner join _store.judged([other], [of_dataset], null, null::varchar[], null, two_way, on_original)
    as b on a.pair_id = b.pair_id

-- The subject and the object of the hypothesis change places.
-- One row is a candidate. The verb must agree with either of them, and must not be symmetric.
select
    t.pair_key,
    [
        _store.splice(t.side, 0, t.subject.phrase_end, t.object.phrase, null),
        _store.splice(t.side, t.object.phrase_start, t.object.phrase_end, t.subject.phrase, null)
    ] as splices
from temp.transitives as t
cross join temp.parent_lists as l
where
    t.side = 'hypothesis' and t.subject.lemma != t.object.lemma
    and not list_contains(l.symmetric_verbs, t.verb.lemma)
    and (
        t.is_subject_plural = t.is_object_plural
        or (t.finite.tag in ('VBD', 'MD') and t.finite.lemma != 'be')
    )

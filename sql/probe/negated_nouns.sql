-- One row is a noun of a hypothesis that says that there is no such thing, so that there is no
-- narrower one either.
select w.*  -- noqa: AM04
from temp.plain_nouns as w
inner join temp.parent_sides as s on w.pair_key = s.pair_key and w.side = s.side
inner join temp.parent_words as head
    on w.pair_key = head.pair_key and w.side = head.side and w.head = head.token
cross join temp.parent_lists as l
where
    w.is_negated and w.polarity = 'down' and (w.is_clear or not w.is_concrete) and w.token > 1
    and not (s.has_comparison or list_has_any(s.words, l.conditional || ['?']))
    and (w.last_word in ('no', 'a', 'an', 'any') or (w.tag = 'NNS' and w.subtree[1] = w.token))
    -- What a negation denies of an embedded clause, or of a phrase, is seldom that its noun exists.
    and (
        w.determiner in ('no', 'any')
        or (w.dep = 'dobj' and (head.head is null or (head.dep = 'acl' and 'no' in s.words)))
    )
    and 'advcl' not in head.dependents

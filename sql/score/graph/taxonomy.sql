-- One row is a hypothesis node and a text node that WordNet puts under one synset: the steps from
-- the text's word up or down to the hypothesis's, and their Resnik similarity.
with
-- What each node is, or is a kind of, in its three commonest senses.
kinds as (
    select
        n.pair_key,
        n.in_hypothesis,
        n.node,
        a.ancestor_id,
        min(a.distance) as distance
    from temp.node_entries as n
    inner join temp.pair_senses as s on n.entry = s.lemma and n.pos = s.pos
    inner join _store.ancestors as a on s.synset_id = a.synset_id
    where s.rank <= 3 and n.class != 'number' and (n.entry = n.lemma or not n.in_hypothesis)
    group by all
)

select
    hk.pair_key,
    hk.node,
    tk.node as text_node,
    min(tk.distance) filter (hk.distance = 0 and tk.distance > 0) as steps_up,
    min(hk.distance) filter (tk.distance = 0 and hk.distance > 0) as steps_down,
    max(y.information) as resnik
from kinds as hk
inner join kinds as tk on hk.pair_key = tk.pair_key and hk.ancestor_id = tk.ancestor_id
inner join _store.synsets as y on hk.ancestor_id = y.synset_id
where hk.in_hypothesis and not tk.in_hypothesis
group by all

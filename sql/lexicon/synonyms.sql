-- One row is a word and another that shares a synset with it.
select
    a.lemma,
    b.lemma as synonym,
    a.pos,
    min(greatest(a.rank, b.rank)) as rank
from _store.senses as a
inner join _store.senses as b on a.synset_id = b.synset_id and a.lemma != b.lemma
group by all
order by all

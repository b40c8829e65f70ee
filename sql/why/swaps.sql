-- One row is an English word with another that can take its place: an antonym, a broader word or a
-- sister term in its commonest sense, or another number. A word with none of these may have a
-- placeholder. `replacement` is yet to be inflected.
-- Parameters: $language.
with words as (
    select
        *,
        case pos
            when 'NOUN' then 'n' when 'VERB' then 'v' when 'ADJ' then 'a' when 'ADV' then 'r'
        end as wordnet_pos
    from temp.editable_words
    where
        $language = 'en' and form = lower(form) and morph is null
        -- Another verb seldom takes the same clause or particle.
        and not (pos = 'VERB' and (pair_key, side, token) in (
            select (d.pair_key, d.side, d.head) from temp.editable_words as d
            where d.dep in ('xcomp', 'ccomp', 'prt')
        ))
),

senses as (
    select
        s.lemma,
        s.pos,
        s.synset_id
    from _store.senses as s
    semi join words on s.lemma = words.lemma and s.pos = words.wordnet_pos
    where s.rank = 1
),

hypernyms as (
    select
        p.synset_id,
        p.target_id
    from _store.pointers as p
    where p.relation = 'hypernym'
),

relatives as (
    select
        senses.lemma,
        senses.pos,
        'broader' as edit,
        up.target_id as synset_id
    from senses
    inner join hypernyms as up on senses.synset_id = up.synset_id
    where senses.pos = 'n'
    union all
    select
        senses.lemma,
        senses.pos,
        'sister' as edit,
        down.synset_id
    from senses
    inner join hypernyms as up on senses.synset_id = up.synset_id
    inner join hypernyms as down on up.target_id = down.target_id
    where senses.pos = 'n' and senses.synset_id != down.synset_id
),

-- Of each relation, the commonest word that mostly means just that.
replacements as (
    select
        r.lemma,
        r.pos,
        r.edit,
        arg_min(s.lemma, (y.information, s.lemma)) as replacement
    from relatives as r
    inner join _store.synsets as y on r.synset_id = y.synset_id
    inner join _store.senses as s on r.synset_id = s.synset_id
    where
        s.rank = 1 and s.lemma = split_part(y.name, '.', 1) and not contains(s.lemma, '_')
        and y.information < 11  -- rarer than this, few readers know it
    group by r.lemma, r.pos, r.edit
    union all
    select
        a.lemma,
        a.pos,
        'antonym' as edit,
        arg_min(a.antonym, (a.rank, a.antonym)) as replacement
    from _store.antonyms as a
    semi join senses on a.lemma = senses.lemma and a.pos = senses.pos
    where a.is_direct and a.rank <= 2 and not contains(a.antonym, '_')
    group by a.lemma, a.pos
)

select
    w.pair_key,
    w.side,
    w.token,
    r.edit,
    r.replacement,
    w.tag
from words as w
inner join replacements as r on w.lemma = r.lemma and w.wordnet_pos = r.pos
union all
select
    pair_key,
    side,
    token,
    'number' as edit,
    (form::bigint + 3)::varchar as replacement,
    null as tag
from words
where regexp_full_match(form, '[1-9][0-9]{0,8}')
union all
select
    p.pair_key,
    p.side,
    p.token,
    'placeholder' as edit,
    p.replacement,
    p.tag
from temp.placeholders as p
where (p.pair_key, p.side, p.token) not in (
    select (w.pair_key, w.side, w.token)
    from words as w
    semi join replacements as r on w.lemma = r.lemma and w.wordnet_pos = r.pos
)
order by all

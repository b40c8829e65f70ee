-- One row is an English word that cannot simply go, with a vague word that fits in its place.
-- Parameters: $language.
with words as (
    select
        w.pair_key,
        w.side,
        w.token,
        w.lemma,
        w.pos,
        w.tag,
        w.dep,
        w.entity,
        coalesce(list(d.dep) filter (d.is_word), []) as links
    from temp.editable_words as w
    left join temp.editable_words as d
        on w.pair_key = d.pair_key and w.side = d.side and w.token = d.head
    where $language = 'en' and w.morph is null
    group by all
)

select
    pair_key,
    side,
    token,
    if(pos in ('VERB', 'NOUN'), tag, null) as tag,
    case
        when lemma = 'no' and dep = 'det' then 'some'
        when lemma in ('nothing', 'nobody', 'nowhere') then 'some' || lemma[3:]
        when pos = 'NOUN' and dep != 'compound' and (tag = 'NNS' or 'det' in links) then 'thing'
        when pos = 'PROPN' and links = [] and dep in ('nsubj', 'nsubjpass', 'dobj', 'pobj')
            then if(entity = 'PERSON', 'someone', 'something')
        when pos != 'VERB' or list_has_any(links, ['prt', 'dative', 'oprd', 'expl']) then null
        when 'xcomp' in links then if('auxpass' in links, null, 'want')
        when list_has_any(links, ['dobj', 'ccomp', 'auxpass', 'agent']) then 'mention'
        when dep in ('ROOT', 'conj', 'advcl') or (dep = 'acl' and tag = 'VBG') then 'appear'
    end as replacement
from words
where replacement is not null

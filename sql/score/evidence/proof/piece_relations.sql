-- One row is a phrase that is dropped or added, with what that makes of the sentence: broader,
-- narrower, same, or qualified (neither, as with "former" or "perhaps"); null if that is not known.
-- Where it `reframes`, the words that stay are joined in a new way, so their roles must be checked.
with lists as (
    select
        lemma,
        list(list) as names
    from temp.batch_lists
    group by lemma
),

negators as (
    select distinct
        pair_key,
        side,
        unnest(negators) as token
    from temp.partnered_words
    where partner is not null
),

-- A hot dog is no dog, and South Africa is not Africa. Fried rice is rice, as its gloss says.
idioms as (
    select
        p.pair_key,
        p.side,
        p.w.token
    from temp.pieces as p
    inner join temp.pair_senses as s on p.w.node_lemma = s.lemma and s.pos = 'n'
    inner join temp.partnered_words as head
        on p.pair_key = head.pair_key and p.side = head.side and p.w.node = head.token
    inner join _store.synsets as y on s.synset_id = y.synset_id
    inner join _store.ancestors as a on s.synset_id = a.synset_id
    left join temp.pair_senses as kind on a.ancestor_id = kind.synset_id and head.lemma = kind.lemma
    where head.is_kept and p.w.class != 'person'
    group by all
    having
        count(kind.lemma) filter (a.distance > 0 or kind.rank <= 2) = 0
        and not bool_or(contains(split_part(y.gloss, ';', 1), head.lemma))
),

conditions as (
    select distinct
        w.pair_key,
        w.side,
        w.head as token
    from temp.pair_words as w
    inner join temp.batch_lists as l on w.lemma = l.lemma and l.list = 'conditional'
    where w.dep = 'mark' and w.lemma != 'whether'
),

described as (
    select
        p.*,
        p.side = 'text' as is_dropped,
        coalesce(own.names, []) as names,
        coalesce(governor.names, []) as governor_names,
        coalesce(above.names, []) as head_names,
        c.joiner,
        head.pos as head_pos,
        asked.token is not null as is_asked,
        head.node = p.w.node as is_in_name,
        head.tag in ('JJS', 'RBS') or later.tag in ('JJS', 'RBS') as ranks_superlative,
        other.tag = 'VBD' as is_of_past,
        -- "All boys and girls" are more than all boys.
        if(p.next_conjunct is null, head.mark, p.w.mark).heads_phrase is true as joins_kinds,
        len(p.below) > 0 as is_open,
        negators.token is not null as is_negator,
        idioms.token is not null as is_idiom,
        mark.token is not null as is_condition,
        -- "Ann and Bob left", less "Ann and": what else hangs on the first is shared by both.
        p.next_conjunct is not null and list_has_all(
            ['conj', 'nsubj', 'nsubjpass', 'aux', 'neg', 'det', 'cc', 'amod', 'advmod'], p.below
        ) as is_first_conjunct
    from temp.pieces as p
    left join lists as own on p.w.lemma = own.lemma
    left join lists as governor on p.governors[1] = governor.lemma
    left join temp.partnered_words as head
        on p.pair_key = head.pair_key and p.side = head.side and p.w.head = head.token
    left join temp.partnered_words as other
        on head.pair_key = other.pair_key and head.side != other.side and head.partner = other.token
    left join temp.partnered_words as later
        on p.pair_key = later.pair_key and p.side = later.side and p.w.token + 1 = later.token
    left join lists as above on head.lemma = above.lemma
    left join temp.conjuncts as c
        on
            p.pair_key = c.pair_key and p.side = c.side
            and coalesce(p.next_conjunct, p.w.token) = c.token
    left join temp.marked_clauses as asked
        on
            p.pair_key = asked.pair_key and p.side = asked.side and p.w.head = asked.token
            and p.w.form = asked.cue
    left join negators
        on p.pair_key = negators.pair_key and p.side = negators.side and p.w.token = negators.token
    left join idioms
        on p.pair_key = idioms.pair_key and p.side = idioms.side and p.w.token = idioms.token
    left join conditions as mark
        on p.pair_key = mark.pair_key and p.side = mark.side and p.w.token = mark.token
),

-- What the sentence with the phrase is to the sentence without it.
judged as (
    select
        d.*,
        case
            when d.w.lemma = '?' then if(d.is_dropped and d.is_asked, 'qualified', null)
            when 'excepting' in d.names then if(d.is_open, null, 'qualified')
            when d.w.form in ('more', 'less') and d.w.dep = 'advmod' and d.head_pos = 'a'
                then 'qualified'
            when d.is_first_conjunct or (d.w.dep = 'conj' and not d.is_open)
                then if(d.joiner in ('or', 'nor') or d.joins_kinds, 'broader', 'narrower')
            when d.governors is not null
                then case
                    when len(d.governors) > 1 or d.size > 4 then null
                    when
                        list_has_any(d.governor_names, ['implicative', 'negative_implicative'])
                        and 'xcomp' in d.below
                        then if(d.is_dropped, 'same', null)
                    when 'factive' in d.governor_names and 'ccomp' in d.below
                        then if(d.is_dropped, 'same', 'narrower')
                    when 'bringing_about' in d.governor_names then 'narrower'
                end
            when d.is_negator
                then if(d.w.lemma = 'never' and not d.is_dropped, null, 'same')
            when d.is_open and d.size = 1 and d.w.lemma in ('by', 'of', 'to') then 'same'
            -- So many words around those that stay are a clause, which may do anything.
            when d.is_open and d.size > 5 then null
            when d.is_open
                then if(d.is_dropped and d.w.outer_mark.polarity = 'up', 'narrower', null)
            when 'future' in d.names and d.is_of_past and not d.is_dropped then 'tense'
            when list_has_any(d.names, ['like_not', 'like_no', 'future']) and d.size = 1
                then null
            when d.w.dep = 'prt' then null
            when d.is_idiom
                then if(d.w.class in ('place', 'organisation', 'name'), null, 'qualified')
            when d.ranks_superlative and d.w.entity = 'ORDINAL' then 'qualified'
            when d.w.dep = 'dobj' and 'unaccusative' in d.head_names then null
            when d.is_in_name and d.w.class in ('place', 'organisation', 'name') then null
            when d.is_in_name and d.w.class = 'person' then if(d.is_dropped, 'same', null)
            when d.w.bound = 'under' and d.size = 1 then 'qualified'
            when 'privative' in d.names and d.w.dep in ('amod', 'compound') then 'qualified'
            when 'bound_about' in d.names and 'hedge' in d.names then 'qualified'
            when 'hedge' in d.names and d.size = 1 then 'broader'
            when d.w.lemma in ('may', 'might', 'could') and d.w.dep = 'aux' then 'broader'
            when 'modal' in d.names and d.w.dep = 'aux' then if(d.is_dropped, 'qualified', null)
            when d.is_condition or 'conditional' in d.names then 'broader'
            else 'narrower'
        end as with_it
    from described as d
)

select
    pair_key,
    is_dropped,
    w,
    phrase,
    size,
    is_negator,
    -- A conjunct is in the reach of the operator on it; any other phrase takes its own along.
    if(is_first_conjunct, w.mark, w.outer_mark) as mark,
    case
        when not is_dropped then with_it
        when with_it = 'narrower' then 'broader'
        when with_it = 'broader' then 'narrower'
        else with_it
    end as relation,
    case
        when governors is null or with_it != 'same' then null
        when 'ccomp' in below then 'takes its clause for true'
        else 'says whether its action took place'
    end as function,  -- noqa: RF04
    if(is_first_conjunct, has_parts and w.mark.polarity = 'up', is_open)
    or (
        w.dep in ('nsubj', 'nsubjpass') and not is_first_conjunct
        -- "All of the guests" is no other subject than "the guests".
        and not (size = 1 and w.tag in ('DT', 'JJ', 'JJS'))
    ) as reframes
from judged

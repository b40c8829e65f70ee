-- One row is a token of a pair to rewrite, with its polarity, its neighbours and its phrase.
-- `inner_form` and `phrase` are spelt as they would be inside a sentence. A word `is_free` unless
-- it is part of a name, a collocation or a hyphenated word, or is capitalised for another reason.
with marks as (
    select
        parse_id,
        token,
        _store.composed(list(effect)) as polarity,
        count(*) = 1 and bool_and(is_negative and list in ('like_no', 'like_not')) as is_negated
    from _store.scopes
    where parse_id in (select p.parse_id from temp.pair_phrases as p)
    group by parse_id, token
),

collocated as (
    select
        parse_id,
        token
    from _store.members
    where collocation is not null
),

families as (
    select
        pair_key,
        side,
        head as token,
        list_sort(list(dep)) as dependents,
        arg_min(lower(form), pair_phrases.token) filter (dep = 'det') as determiner
    from temp.pair_phrases
    group by pair_key, side, head
),

lemmas as (
    select
        pair_key,
        lemma,
        count(distinct side) = 2 as is_shared,
        bool_or(form = lower(form)) as is_met_small,
        bool_or(form != lower(form) and token > 1) as is_met_capital
    from temp.pair_phrases
    group by pair_key, lemma
),

words as (
    select
        t.*,
        lower(t.form) as word,
        if(t.side = 'text', p.text, p.hypothesis) as content,
        lemmas.is_shared,
        case
            when t.token > 1 or not regexp_full_match(t.form, 'A|[A-Z][a-z-]+') then t.form
            when t.pos in ('DET', 'PRON', 'NUM') or lemmas.is_met_small then word
            when t.pos = 'PROPN' or lemmas.is_met_capital then t.form
            when t.entity not in ('CARDINAL', 'DATE', 'TIME', 'QUANTITY', 'ORDINAL') then t.form
            else word
        end as inner_form,
        first(inner_form) over sentences as opening,
        lag(word, 1, '') over sentences as last_word,
        lead(word, 1, '') over sentences as next_word,
        lead(t.tag, 1, '') over sentences as next_tag
    from temp.pair_phrases as t
    inner join temp.parents as p on t.pair_key = p.pair_key
    inner join lemmas on t.pair_key = lemmas.pair_key and t.lemma = lemmas.lemma
    window sentences as (partition by t.pair_key, t.side order by t.token)
)

select
    w.* exclude (content, opening),  -- noqa: AM04,RF02
    if(
        w.subtree[1] = 1,
        w.opening || w.content[len(w.opening) + 1:w.phrase_end],
        w.content[w.phrase_start + 1:w.phrase_end]
    ) as phrase,
    len(w.subtree) = w.subtree[-1] - w.subtree[1] + 1 as is_unbroken,
    coalesce(marks.polarity, 'up') as polarity,
    marks.is_negated is true as is_negated,
    coalesce(families.dependents, []) as dependents,
    coalesce(families.determiner, '') as determiner,
    collocated.token is null and w.entity is null and regexp_full_match(w.inner_form, '[a-z]+')
    and w.last_word not in ('-', '/', '"') and w.next_word not in ('-', '/', '"') as is_free
from words as w
left join marks on w.parse_id = marks.parse_id and w.token = marks.token
left join collocated on w.parse_id = collocated.parse_id and w.token = collocated.token
left join families
    on w.pair_key = families.pair_key and w.side = families.side and w.token = families.token

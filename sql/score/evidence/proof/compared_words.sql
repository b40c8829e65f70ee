-- One row is a word that a proof must account for, in a pair where one side has nearly all of the
-- other's words. Two words are the same if their keys are. Articles, auxiliaries and the like are
-- passed over. A number is one word with its bound, and so is a preposition such as "next to".
with quantifiers as (
    select list(operator) as words from operators
    where place = 'determiner'
),

words as (
    select
        w.*,
        m.node,
        n.value,
        n.bound,
        lag(w.form) over text in ('than', 'over', 'above', 'under', 'below') as is_strict,
        lag(w.form) over text || '_' || w.form as two_words,
        lag(w.form, 2) over text || '_' || two_words as three_words,
        w.form = 'of' and list_contains(q.words, lag(w.form) over text) as is_partitive,
        lag(w.form, 3) over text in ('no', 'not') as is_bound_denied,
        list(n.bound) over (text rows between 1 following and 3 following) as bounds_ahead
    from temp.pair_words as w
    cross join quantifiers as q
    left join _store.members as m on w.parse_id = m.parse_id and w.token = m.token
    left join _store.nodes as n on m.parse_id = n.parse_id and m.node = n.node
    window text as (partition by w.pair_key, w.side order by w.token)
),

long_prepositions as (
    select list(lemma) as phrases from temp.batch_lists
    where list = 'long_preposition'
),

joined as (
    select
        w.*,
        list_intersect([w.three_words], l.phrases) || list_intersect([w.two_words], l.phrases)
            as endings,
        list_contains(l.phrases, lead(w.two_words) over text)
        or list_contains(l.phrases, lead(w.three_words) over text)
        or list_contains(l.phrases, lead(w.three_words, 2) over text) as is_joined
    from words as w
    cross join long_prepositions as l
    window text as (partition by w.pair_key, w.side order by w.token)
),

bounding as (
    select
        replace(list, 'bound_', '') as bound,
        flatten(list(string_split(lemma, '_'))) as words
    from temp.batch_lists
    where starts_with(list, 'bound_')
    group by all
),

passives as (
    select distinct
        pair_key,
        side,
        head as token
    from temp.pair_words
    where dep = 'auxpass'
),

said as (
    select
        w.* exclude (
            lemma, bound, bounds_ahead, is_bound_denied, is_strict, two_words, three_words, endings,
            is_joined, is_partitive
        ),
        coalesce(w.endings[1], w.lemma) as lemma,
        -- "No more than 5" is at most 5.
        if(w.is_bound_denied, if(w.bound = 'over', 'under', 'over'), w.bound) as bound,
        w.bound is not null and w.is_strict is true and w.is_bound_denied is not true as is_strict,
        case
            when w.value is not null
                then concat(w.bound, if(w.bound is not null and w.is_strict, '!', ''), w.value)
            when w.endings != [] then w.endings[1]
            when w.tag in ('JJR', 'JJS', 'RBR', 'RBS') then w.form
            -- The parser may lemmatise one word in two ways.
            else min(split_part(w.lemma, '_', 1)) over (partition by w.pair_key, w.form)
        end || if(passives.token is null, '', ' passive') as key  -- noqa: RF04
    from joined as w
    left join passives
        on w.pair_key = passives.pair_key and w.side = passives.side and w.token = passives.token
    left join bounding on list_any_value(w.bounds_ahead) = bounding.bound
    left join _store.scopes as s
        on w.parse_id = s.parse_id and w.head = s.token and w.token = s.operator_token
    where
        regexp_matches(w.form, '[\pL\pN\p{Sc}%?]') and w.is_joined is not true
        and w.is_partitive is not true
        and w.lemma not in ('a', 'an', 'be', 'some', 'that', 'the', 'which', 'who', 'whom')
        and (w.tag not in ('EX', 'POS', 'TO') or w.endings != [])
        and not (w.lemma in ('do', 'have') and w.dep = 'aux')
        and not (w.lemma in ('any', 'ever') and s.token is null)
        and not (w.value is not null and w.token != w.node)
        and not list_has_any(coalesce(bounding.words, []), [w.lemma, w.form])
),

shares as (
    select
        pair_key,
        list(key) filter (side = 'text') as in_text,
        list(key) filter (side = 'hypothesis') as in_hypothesis
    from said
    group by pair_key
)

select said.*
from said
inner join shares as s on said.pair_key = s.pair_key
where
    least(len(list_distinct(s.in_hypothesis)) - 1, len(list_distinct(s.in_text))) - 2
    <= len(list_intersect(s.in_text, s.in_hypothesis))
    and s.in_text is not null and s.in_hypothesis is not null

-- One row is a word that a proof must account for, in a pair where one side has nearly all of the
-- other's words. Two words are the same if their keys are. Articles, auxiliaries and the like are
-- passed over. A number is one word with its bound, and so is a preposition such as "next to".
with quantifiers as (
    select distinct operator from operators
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
        w.form = 'of' and lag(q.operator) over text is not null as is_partitive,
        lag(w.form, 3) over text in ('no', 'not') as is_bound_denied,
        list(n.bound) over (text rows between 1 following and 3 following) as bounds_ahead
    from temp.pair_words as w
    left join quantifiers as q on w.form = q.operator
    left join _store.members as m on w.parse_id = m.parse_id and w.token = m.token
    left join _store.nodes as n on m.parse_id = n.parse_id and m.node = n.node
    window text as (partition by w.pair_key, w.side order by w.token)
),

long_prepositions as (
    select lemma from temp.batch_lists
    where list = 'long_preposition'
),

joined as (
    select
        w.*,
        coalesce(three.lemma, two.lemma) as preposition,
        coalesce(lead(preposition) over text, lead(three.lemma, 2) over text) is not null
            as is_joined
    from words as w
    left join long_prepositions as two on w.two_words = two.lemma
    left join long_prepositions as three on w.three_words = three.lemma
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
        w.* exclude (  -- noqa: RF02
            lemma, bound, is_strict, bounds_ahead, two_words, three_words  -- noqa: RF02
        ),
        coalesce(w.preposition, w.lemma) as lemma,
        -- "No more than 5" is at most 5.
        if(w.is_bound_denied, if(w.bound = 'over', 'under', 'over'), w.bound) as bound,
        w.bound is not null and w.is_strict is true and w.is_bound_denied is not true as is_strict,
        case
            when w.value is not null
                then concat(w.bound, if(w.bound is not null and w.is_strict, '!', ''), w.value)
            when w.preposition is not null then w.preposition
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
        and (w.tag not in ('EX', 'POS', 'TO') or w.preposition is not null)
        and not (w.lemma in ('do', 'have') and w.dep = 'aux')
        and not (w.lemma in ('any', 'ever') and s.token is null)
        and not (w.value is not null and w.token != w.node)
        and not list_has_any(coalesce(bounding.words, []), [w.lemma, w.form])
),

shares as (
    select
        pair_key,
        list(distinct key) filter (side = 'text') as in_text,
        list(distinct key) filter (side = 'hypothesis') as in_hypothesis
    from said
    group by pair_key
),

-- In a much longer text, several new words are a paraphrase rather than edits.
alike as (
    select pair_key from shares
    where
        in_text is not null and in_hypothesis is not null
        and len(list_intersect(in_text, in_hypothesis)) >= if(
            len(in_text) > len(in_hypothesis) + 8,
            len(in_hypothesis) - 1,
            least(len(in_hypothesis) - 1, len(in_text)) - 2
        )
)

select said.*  -- noqa: AM04
from said
semi join alike on said.pair_key = alike.pair_key

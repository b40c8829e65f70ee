-- One row is a pair that is a generated answer with its sources, as `verify --file` stores it.
--
-- position: Its place in its file, from 1.
-- question: The question that it answers, if one was given.
-- answer: Its text, exactly as given.
-- documents: Its sources, as a list of name, title and text.
-- gold: entailment if it is labelled as supported, with your correction; null if it is unlabelled.
-- gold_spans: The start and end of each span that you or its file marked as unsupported.
-- meta: Its other fields, as JSON.
select
    d.name as dataset,
    p.pair_id as answer_id,
    p.position,
    a.question,
    h.text as answer,
    list_transform(range(1, len(a.document_names) + 1), lambda n: {
        'name': a.document_names[n],  -- noqa: RF02
        'title': a.document_titles[n],  -- noqa: RF02
        'text': t.text[a.document_starts[n] + 1:a.document_ends[n]]  -- noqa: RF02
    }) as documents,
    p.gold,
    _store.gold_spans(p.gold, coalesce(own.spans, a.spans)) as gold_spans,
    p.meta::json as meta
from _store.answers as a
inner join _store.datasets as d on a.dataset_id = d.dataset_id
inner join _store.golds as p on a.dataset_id = p.dataset_id and a.pair_id = p.pair_id
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
left join _store.annotations as own on p.pair_key = own.pair_key

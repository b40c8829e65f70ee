-- An answer's gold spans, from its label and its marks as JSON. A supported answer has none. Those
-- of any other answer are unknown until some are marked.
create or replace macro _store.gold_spans(gold, marks) as
if(gold = 'entailment', [], nullif(marks::json::int[][], []))

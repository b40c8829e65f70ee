-- A label as it counts among this many classes: among two, all but entailment is not_entailment.
create or replace macro _store.counted_as(given, classes) as
if(classes = 2 and given != 'entailment', 'not_entailment', given)

-- An aggregate: whether a dataset's gold labels tell neutral and contradiction apart.
create or replace macro _store.is_three_way(label) as
bool_and(label != 'not_entailment') and bool_or(label != 'entailment')

-- Whether two labels agree. not_entailment agrees with neutral and with contradiction.
create or replace macro _store.agree(one, other) as
if('not_entailment' in (one, other), (one = 'entailment') = (other = 'entailment'), one = other)

-- By how much an edit must weaken the support for a verdict, to do more than tip a near tie.
create or replace macro _store.least_drop() as 0.2::double

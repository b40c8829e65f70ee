-- One row is a row of `predictions`, right or wrong on the classes that its run is counted on.
select x.* replace (if(c.classes = 2, x.correct_two_way, x.correct) as correct)  -- noqa: AM04
from _views.predictions as x
inner join _store.run_classes as c on x.system = c.system and x.dataset = c.dataset

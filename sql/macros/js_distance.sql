-- The Jensen-Shannon distance of two lists of probabilities, by the natural logarithm.
create or replace macro _store.js_distance(ours, theirs) as
sqrt(greatest(0, list_sum([
    if(two[1] > 0, two[1] * ln(2 * two[1] / (two[1] + two[2])), 0)
    + if(two[2] > 0, two[2] * ln(2 * two[2] / (two[1] + two[2])), 0)
    for two in list_zip(ours, theirs)
]) / 2))

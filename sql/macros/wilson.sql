-- An end of Wilson's 95% interval around a share of n, which stays within [0, 1] for a small n.
-- The side is -1 or 1, and 3.84 is the square of 1.96.
create or replace macro _store.wilson(share, n, side) as
round(
    (
        share * n + 3.841458820694124 / 2
        + side * sqrt(3.841458820694124 * (n * share * (1 - share) + 3.841458820694124 / 4))
    ) / (n + 3.841458820694124),
    14
) + 0

-- One row is a unit of measure, with its size in SI units if it can be converted. A loose spelling
-- counts as a unit only after a number; the others make up the word list `unit`.
select
    units.dimension,
    units.size::double as size,
    unnest(units.lemmas || units.loose) as lemma,
    list_contains(units.loose, unnest(units.lemmas || units.loose)) as is_loose
from (
    values
    ('length', 0.001, ['millimeter', 'millimetre', 'mm'], []),
    ('length', 0.01, ['centimeter', 'centimetre', 'cm'], []),
    ('length', 1, ['meter', 'metre'], ['m']),
    ('length', 1000, ['kilometer', 'kilometre', 'km'], []),
    ('length', 0.0254, ['inch'], []),
    ('length', 0.3048, ['foot'], []),
    ('length', 0.9144, ['yard'], []),
    ('length', 1609.344, ['mile'], []),
    ('mass', 0.001, ['gram'], []),
    ('mass', 1, ['kilogram', 'kg'], ['kilo']),
    ('mass', 1000, ['tonne'], []),
    ('mass', 0.02835, ['ounce'], []),
    ('mass', 0.45359, ['pound'], []),
    ('mass', null, ['ton'], []),
    ('area', 10000, ['hectare'], []),
    ('area', 4046.86, ['acre'], []),
    ('volume', null, ['barrel', 'gallon', 'liter', 'litre'], []),
    ('money', null, ['dollar', 'euro', 'yen'], []),
    ('time', 1, ['second'], []),
    ('time', 60, ['minute'], []),
    ('time', 3600, ['hour'], []),
    ('time', 86400, ['day'], []),
    ('time', 604800, ['week'], []),
    ('time', 2629800, ['month'], []),
    ('time', 31557600, ['year'], []),
    ('time', 315576000, ['decade'], []),
    ('time', 3155760000, [], ['century'])
) as units (dimension, size, lemmas, loose)

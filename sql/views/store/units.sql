-- One row is a unit of measure with its size in SI units. Tons and gallons have no one size.
select
    units.dimension,
    units.size::double as size,
    unnest(units.lemmas) as lemma
from (
    values
    ('length', 0.001, ['millimeter', 'millimetre', 'mm']),
    ('length', 0.01, ['centimeter', 'centimetre', 'cm']),
    ('length', 1, ['meter', 'metre', 'm']),
    ('length', 1000, ['kilometer', 'kilometre', 'km']),
    ('length', 0.0254, ['inch']),
    ('length', 0.3048, ['foot']),
    ('length', 0.9144, ['yard']),
    ('length', 1609.344, ['mile']),
    ('mass', 0.001, ['gram']),
    ('mass', 1, ['kilogram', 'kilo', 'kg']),
    ('mass', 1000, ['tonne']),
    ('mass', 0.02835, ['ounce']),
    ('mass', 0.45359, ['pound']),
    ('area', 10000, ['hectare']),
    ('area', 4046.86, ['acre']),
    ('time', 1, ['second']),
    ('time', 60, ['minute']),
    ('time', 3600, ['hour']),
    ('time', 86400, ['day']),
    ('time', 604800, ['week']),
    ('time', 2629800, ['month']),
    ('time', 31557600, ['year']),
    ('time', 315576000, ['decade']),
    ('time', 3155760000, ['century'])
) as units (dimension, size, lemmas)

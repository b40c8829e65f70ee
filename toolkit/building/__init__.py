"""The steps that change a database, in their order: load, parse, derive, score; and remove."""

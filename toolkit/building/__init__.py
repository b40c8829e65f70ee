"""The jobs that change a database: load, score, import, train, remove; and the one refresh."""

"""SQLite: tables, migrations and all SQL."""

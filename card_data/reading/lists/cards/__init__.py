"""From a table's rows to cards."""

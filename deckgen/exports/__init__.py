"""Files for print services, virtual tables and sharing, all drawn from the same faces."""

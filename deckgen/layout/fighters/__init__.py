"""The fighters whom cards and sheets are filled in for."""

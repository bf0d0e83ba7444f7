"""A fight in browsers: the players' phones, a screen for the table, and the referee's page."""

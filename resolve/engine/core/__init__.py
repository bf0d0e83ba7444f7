"""What every game shares: the state, commands, dice, events, damage, Ki and the referee's rulings."""

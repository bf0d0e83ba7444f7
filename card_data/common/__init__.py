"""What every part needs: errors, limits, files and the console."""

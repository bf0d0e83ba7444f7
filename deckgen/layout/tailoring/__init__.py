"""Lays a deck that chose no template out for what it holds, by altering the boxes of the ready-made one."""

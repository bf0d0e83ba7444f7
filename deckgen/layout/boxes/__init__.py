"""One module for each kind of box. Each gives a box's content, and draws it as items and faults."""

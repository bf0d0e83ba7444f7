"""A box's fill and outline, and the colour that they leave."""

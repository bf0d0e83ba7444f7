"""Full pages: blocks that flow over columns."""

"""From a card list, such as a spreadsheet, to cards."""

"""Old spreadsheets, as they are: cells, then a layout, then games, then the ledger's door."""

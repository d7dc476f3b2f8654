"""Importing games from spreadsheets: file, cells, layout, games, plan, and then the ledger."""

"""Entering a round with the ledger's own form: by staff, or by players through a table's link."""

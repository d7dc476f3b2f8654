"""The entry form, which the entry screen, the day sheet and corrections all use."""

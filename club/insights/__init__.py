"""What members look up: what they need, head to head, records and the race."""

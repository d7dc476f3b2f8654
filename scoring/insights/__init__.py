"""What a last game has to bring, records, and how far an average can be trusted."""

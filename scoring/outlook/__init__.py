"""What a last game has to bring, and how far an average can be trusted."""

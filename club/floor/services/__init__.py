"""Changes to the floor. Only the setting up of tables leaves a line in the log."""

"""What the room sees while a tournament is played: the seating, the clock and the reveal."""

"""Table fees: the rates, what each person owes for a day, and what has been received."""

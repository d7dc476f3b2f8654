"""The pages that show rule sets, and those that change them."""

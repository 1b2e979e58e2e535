"""The pages of a report, and the folder that holds them."""

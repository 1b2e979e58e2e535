"""Why a roster is worth what it is: measured facts, and the sentences that they support."""

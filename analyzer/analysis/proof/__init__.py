"""How far a price list can be trusted, and where no price will do."""

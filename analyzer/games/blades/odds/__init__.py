"""One rule at a time, rolled and solved: `analyzer rule blades …`."""

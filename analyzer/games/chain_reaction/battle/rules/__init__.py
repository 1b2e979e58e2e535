"""The rules as compiled routines. Single rules and firefights both roll these."""

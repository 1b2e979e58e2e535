"""What figures choose to do. The rules that they choose within are in `battle/rules`."""

"""The odds of attacks away from any table, both rolled and solved exactly."""

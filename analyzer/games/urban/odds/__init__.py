"""Single rules and attacks, rolled beside their exact answers."""

"""Training the weights of `learned` play, keeping them, and testing them."""

"""Seeds, threads and progress: how long work is split up and repeated exactly."""

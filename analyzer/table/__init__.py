"""Geometry for all games: distance, sight, paths, terrain and deployment."""

"""Army Forge: books, save files, resolved lists and text exports."""

"""Song of Blades and Heroes, by Andrea Sfiligoi of Ganesha Games."""

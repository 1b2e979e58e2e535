"""Users' files: read, layered, overridden and validated, with every value's place kept."""

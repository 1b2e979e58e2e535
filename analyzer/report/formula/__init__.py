"""A price formula for people: in words, as a page, and as a workbook."""

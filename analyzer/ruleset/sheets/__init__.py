"""Rulesets as tables: workbooks and CSV files, read to a tree and written from one."""

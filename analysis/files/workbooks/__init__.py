"""Reads .xlsx and .ods workbooks as grids of values."""

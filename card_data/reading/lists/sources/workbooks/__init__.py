"""Reads .xlsx, .ods and .xls workbooks as they look."""

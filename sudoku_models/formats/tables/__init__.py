"""Tables: CSV and its kin, workbooks and data frames."""

from .writing import require_table_suffix, write_table

__all__ = ["require_table_suffix", "write_table"]

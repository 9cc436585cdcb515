"""Tables: CSV and its kin, workbooks and data frames."""

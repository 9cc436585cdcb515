"""Plain text: `tokens` cuts each line into cells, and the readers see only those."""

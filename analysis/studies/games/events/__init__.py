"""What happened in these games? --out writes a row for each event."""

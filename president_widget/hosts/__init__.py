"""Where a table shows. Each host is a thin adapter around the controller."""

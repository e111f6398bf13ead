"""The card table, for any host: it takes a page's messages, and says what the page shows."""

"""`ninthage play`: the free table as a page, whose position is kept on disk."""

"""What a figure shows, apart from how it is drawn, and the files that store it."""

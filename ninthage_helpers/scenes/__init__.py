"""What a figure shows, as values, apart from how it is drawn or stored."""

"""`ninthage check`: strict nbval, and beyond it the pictures and the controls that nbval passes unseen."""

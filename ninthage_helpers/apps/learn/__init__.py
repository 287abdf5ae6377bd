"""`ninthage learn`: the learner's folder of lessons, and the two servers that show it."""

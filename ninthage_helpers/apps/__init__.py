"""The applications, which are built on the helper. Nothing outside this folder imports them."""

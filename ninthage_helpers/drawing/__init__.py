"""Rules to matplotlib. Layers put marks on a sheet; one painter hands them to any matplotlib renderer."""

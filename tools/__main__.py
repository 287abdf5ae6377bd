import sys

from . import gallery, locale, notebooks

{"gallery": gallery.build, "locale": locale.build, "notebooks": notebooks.build}[sys.argv[1]](*sys.argv[2:])

import sys

from . import locale, notebooks

{"locale": locale.build, "notebooks": notebooks.build}[sys.argv[1]](*sys.argv[2:])

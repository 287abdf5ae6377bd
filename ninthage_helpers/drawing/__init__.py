"""Rules to matplotlib. Layers put marks on a sheet; one painter hands them to any matplotlib renderer."""

import logging

# A learner's very first picture would come under matplotlib's red line about its font cache.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "building the font cache" not in str(record.msg))

"""A site's address as people copy it: from its home page, a contest's or a tournament's."""

import re

ADDRESS = re.compile(
    r"(?P<site>https?://[^?#\s]+?)(?:/api/v1)?"
    r"(?:/contests/(?P<contest>[\w-]+)|/tournaments/(?P<tournament>\w+))?/?(?:[?#].*)?"
)

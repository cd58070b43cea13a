"""What holds for every table. `links` carries these by hand, since they say where the rest go."""

from ..session import Scope
from ..setting import Setting

YOURS = "upload"  # in place of an example's key

TABLE = Setting("example", str, "nba", scope=Scope.SESSION)
UPLOADED_TABLE = Setting("file", str, "", scope=Scope.SESSION)  # which sheet of which file
LANGUAGE = Setting("lang", str, "en", scope=Scope.SESSION)
ANSWERS = Setting("answers", str, "shown", options=("shown", "hidden"), scope=Scope.SESSION)
TAB = Setting("tab", str, "", scope=Scope.SESSION)  # one for each page

"""What Python and the page say to each other.

The page holds no rules: Python sends the legal choices, the reasons and every sentence that depends
on the rules. The front end's build turns these files, and their comments, into
`js/src/protocol.ts`. Import them under `TYPE_CHECKING`, so that they cost nothing at start-up.
"""

# ruff: noqa: F403
from .basics import *
from .intents import *
from .record import *
from .replies import *
from .setup import *
from .snapshot import *

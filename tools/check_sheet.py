"""Takes the arguments of `tgfast propose`, and exits with 2 if it would refuse the sheet's place.

`make propose` asks this before its first search. Any other trouble is the command's own to tell.
"""

import sys

from tgfast.cli import propose
from tgfast.cli.main import explain
from tgfast.cli.parser import Parser
from tgfast.language import InputError

try:
    propose.checked_places(Parser(propose.Options, prog="tgfast propose").parse_args())
except InputError as error:
    sys.exit(explain(error))

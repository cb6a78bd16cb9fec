"""`python -m tgfast` is the `tgfast` command."""

import sys

from tgfast.cli.main import main

if __name__ == "__main__":
    sys.exit(main())

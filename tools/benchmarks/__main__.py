"""`make bench` and `make soundness` run this."""

import sys

from benchmarks.sections import main

if __name__ == "__main__":
    sys.exit(main())

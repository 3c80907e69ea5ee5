"""The `gadgetry` command."""

import sys

from gadgetry import _native
from gadgetry._launcher import launcher


def main() -> int:
    """Run the command on this process's arguments, and return its exit code."""
    return _native.run_command(["gadgetry", *sys.argv[1:]], launcher())


if __name__ == "__main__":
    sys.exit(main())

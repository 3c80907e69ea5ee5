"""The `gadgetry` command."""

import sys

from gadgetry import _native


def main() -> int:
    """Run the command on this process's arguments, and return its exit code."""
    # With -P, a file in the user's folder cannot take the place of a module.
    launcher = [sys.executable, "-P", "-m", "gadgetry"]
    return _native.run_command(["gadgetry", *sys.argv[1:]], launcher)


if __name__ == "__main__":
    sys.exit(main())

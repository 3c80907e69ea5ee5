"""How this package starts its own command in another process."""

import sys


def launcher() -> list[str]:
    """The words that start the `gadgetry` command."""
    # With -P, a file in the user's folder cannot take the place of a module.
    return [sys.executable, "-P", "-m", "gadgetry"]

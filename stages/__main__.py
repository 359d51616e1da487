"""`python -m stages` is the `cipherlens` command with this folder's own, perhaps edited, code."""

from .cli import main

if __name__ == "__main__":
    main()

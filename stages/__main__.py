"""`python -m stages` is the `cipherlens` command."""

from .cli.main import main

if __name__ == "__main__":
    main()

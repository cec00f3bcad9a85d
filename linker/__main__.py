"""`python -m linker` is `namelink`."""

from linker.cli import main

if __name__ == "__main__":
    main()

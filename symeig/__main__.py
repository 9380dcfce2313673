"""`python -m symeig`."""

from symeig.interfaces.cli import main

if __name__ == "__main__":
    main(prog_name="symeig")

#!/usr/bin/env python3
from club.cli import main

if __name__ == "__main__":
    main()

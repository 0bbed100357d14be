#!/usr/bin/env python3
from lexwright.cli import main

if __name__ == "__main__":
    main()

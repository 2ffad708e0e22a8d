#!/usr/bin/env python
from workmate.cli import main

if __name__ == "__main__":
    main()

import sys

from tui.locale.updating import main

if __name__ == "__main__":
    sys.exit(main())

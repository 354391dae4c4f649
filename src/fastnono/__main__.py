import sys

from fastnono._cli import main

sys.exit(main())

"""Every stated limit. docs/limits.md lists them; _kernel/limits.pxd repeats the first four."""

MAX_LENGTH = 2**24  # cells in a line, and blocks in a clue
MAX_SPARSE_LENGTH = 10**18
MAX_SIDE = 4096
MAX_COLOR = 127

DEFAULT_MEMORY_LIMIT = 2**30
MAX_WORKERS = 1024
MAX_COUNT_HOURS = 24  # of one core, by the table of costs, for an exact count with no executor

MAX_FILE_BYTES = 2**26
MAX_LINES = 2**21  # in a file
MAX_ELEMENTS = 2**21  # in XML
MAX_CONTAINERS = 2**22  # arrays and objects in JSON
MAX_DEPTH = 64  # of nesting in either
MAX_IMAGE_PIXELS = 2**26  # in a picture that a puzzle is made of
MAX_PIXELS = 2**27  # in a PNG that is drawn
MAX_PLAYED_CELLS = 2**16  # in a page to play

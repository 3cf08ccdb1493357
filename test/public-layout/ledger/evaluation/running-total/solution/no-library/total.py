"""Wrong on purpose: it hangs on a blank line, knows no options, and crashes on a bad line."""

import sys

total = 0
for line in sys.stdin if sys.argv[1] == "-" else open(sys.argv[1]):
    while not line.strip():
        pass
    total += int(line)
    print(total)

"""python -m benchmarks [sweeps advice costs reading pages crowd]: each prints a table."""

import sys

from threadpoolctl import threadpool_limits

from . import advice, costs, crowd, pages, reading, sweeps

PARTS = {
    "sweeps": sweeps,
    "advice": advice,
    "costs": costs,
    "reading": reading,
    "pages": pages,
    "crowd": crowd,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No benchmark is called {min(unknown)}. Pick from: {', '.join(PARTS)}.")
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}\n\n| What | Measured | Goal |\n|---|---|---|")
        with threadpool_limits(1):  # as in the app, and the same for every peer
            for row in PARTS[name].rows():
                print(f"| {' | '.join(row)} |", flush=True)

"""python -m benchmarks [NAME ...]: each of the parts below prints a table."""

import sys

from threadpoolctl import threadpool_limits

from . import advice, classroom, cold_start, costs, crowd, large_files, pages, reading, sweeps

PARTS = {
    "sweeps": sweeps,
    "advice": advice,
    "costs": costs,
    "reading": reading,
    "pages": pages,
    "crowd": crowd,
    "classroom": classroom,
    "large_files": large_files,
    "cold_start": cold_start,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No benchmark is called {min(unknown)}. Pick from: {', '.join(PARTS)}.")
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}\n\n| What | Measured | Goal |\n|---|---|---|")
        with threadpool_limits(1):  # as in the app, and the same for every peer
            for row in PARTS[name].rows():
                print(f"| {' | '.join(row)} |", flush=True)

"""What the pages share. `charts` and `views` build pictures without touching Streamlit."""

import gc
import os

# At the default of 700 new objects, the collector takes a fifth of a cold server's imports.
gc.set_threshold(50_000)
# Arrow's own allocator keeps what has been freed. It reads this once, before its first use.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")

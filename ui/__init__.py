"""What the pages share. `charts` and `views` build pictures without touching Streamlit."""

import gc

# At the default of 700 new objects, the collector takes a fifth of a cold server's imports.
gc.set_threshold(50_000)

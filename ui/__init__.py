"""What the pages share. `charts` and `views` build pictures without touching Streamlit."""

"""The machine and the server: memory, clean-up, and every use of a Streamlit internal."""

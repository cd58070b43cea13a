"""What a session remembers: settings, uploads and cached results."""

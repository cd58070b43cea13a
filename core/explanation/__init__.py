"""What the chosen model leans on, and where it fails."""

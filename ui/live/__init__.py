"""Charts and numbers that follow a slider while it is held. Python computes every frame."""

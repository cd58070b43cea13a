"""Controls that read and write settings, and the stretches of a page that they make up."""

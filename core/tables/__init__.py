"""From a table to a task: the roles of columns, features, splits and test rows."""

"""The `shape` kind: the shape of an array operation's result."""

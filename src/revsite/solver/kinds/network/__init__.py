"""The `network` kind: a forward and a backward pass."""

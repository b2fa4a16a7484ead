"""The `graph` kind: backpropagation on a computational graph."""

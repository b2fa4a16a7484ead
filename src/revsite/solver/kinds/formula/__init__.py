"""The `formula` kind: named inputs and steps, in any subject."""

"""The table of operations that an expression may use."""

"""A solved problem: its model, its builder, and how it is printed and cited."""

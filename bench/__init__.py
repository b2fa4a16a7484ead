"""Times revsite against Hugo and Zensical. Run it with `make bench`."""

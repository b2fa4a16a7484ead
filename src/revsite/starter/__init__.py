"""What `revsite new` writes."""

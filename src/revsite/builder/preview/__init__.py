"""`revsite serve`: a site that is rebuilt and reloaded on each change."""

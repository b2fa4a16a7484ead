"""The build itself: cache, assets, output folder and preview server."""

"""Answer types, tolerances, and the scheme that the browser marks by."""

"""Each package here offers one `Addon`. Only the catalog imports them."""

"""City Escape: real streets as a maze."""

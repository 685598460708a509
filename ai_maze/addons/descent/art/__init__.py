"""How Descent looks and sounds."""

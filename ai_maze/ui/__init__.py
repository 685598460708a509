"""What add-ons build their screens from."""

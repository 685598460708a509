"""How the adventure looks and sounds. All of it is drawn and synthesised here."""

"""All that these tests need beyond the released interface. Repoint it when a module moves."""

from final_mazeT import Direction, Director, Profile

__all__ = ["Direction", "Director", "Profile"]

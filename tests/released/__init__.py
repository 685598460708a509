"""What release 3311080 promised. It wrote `stored/`, where only `games/` is ever rewritten."""

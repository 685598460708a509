#!/bin/sh
# Starts AI Maze on a double-click, and keeps an error on screen until it has been read.
here=$(dirname "$(readlink -f "$0" 2>/dev/null || printf %s "$0")")

# Some file managers give a script no terminal, where the set-up and any error would go unseen.
if [ $# -eq 0 ] && [ ! -t 2 ] && [ ! -p /dev/stdout ] && [ -z "$AI_MAZE_TERMINAL" ]; then
    export AI_MAZE_TERMINAL=opened
    for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" \
        "mate-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
        if [ -n "$XDG_CURRENT_DESKTOP" ] && command -v "${terminal% *}" >/dev/null; then
            exec $terminal sh "$here/launch.sh"
        fi
    done
fi

python=
for candidate in python3 python3.14 python3.13 python3.12 python3.11 python3.10 python; do
    if $candidate -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
        python=$candidate
        break
    fi
done

if [ ! -e "$here/launch.py" ]; then
    echo "The rest of AI Maze is not here. If this is inside a ZIP file, unpack that first." >&2
    false
elif [ -n "$python" ]; then
    $python "$here/launch.py" "$@"
else
    echo "AI Maze needs Python 3.10 or newer. Get it from https://www.python.org/downloads/" >&2
    false
fi
code=$?

if [ $code -ne 0 ] && [ $# -eq 0 ] && [ -t 0 ] && [ -t 2 ]; then
    echo "Press Enter to close this window." >&2
    read -r _
fi
exit $code

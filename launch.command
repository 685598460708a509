#!/bin/sh
# On macOS, a double-click opens this file in Terminal.
exec sh "$(dirname "$0")/launch.sh" "$@"

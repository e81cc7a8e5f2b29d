# shellcheck shell=bash
# Sourced by the tests of installing. Gives the checkout as $root, and an empty $work with a space in its name.
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../..")
work=$(mktemp -d -t 'navbake test.XXXXXX')
trap 'rm -rf "$work"' EXIT

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

quietly() { # COMMAND...; its output is left in $work/log, and shown if it fails
  "$@" >"$work/log" 2>&1 || fail "$(cat "$work/log")" "Failed: $*"
}

refuses() { # PATTERN COMMAND...
  local pattern=$1
  shift
  ! "$@" >"$work/log" 2>&1 || fail "Should have failed: $*"
  tr -s ' \n' ' ' <"$work/log" | grep -qE -- "$pattern" || fail "$(cat "$work/log")" "Should have said /$pattern/: $*"
}

install_build() { # BUILD_FOLDER
  quietly cmake --install "$1" --prefix "$work/prefix"
}

run_game() { # GAME_BUILD_FOLDER BAKE
  quietly "$2" "$root/testdata/keep.glb" -o "$work/keep.nav.xml"
  quietly "$1/find_path" "$work/keep.nav.xml"
  grep -qE '^[0-9.]+ m$' "$work/log" || fail "$(cat "$work/log")" "The game found no path."
}

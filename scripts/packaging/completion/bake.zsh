#compdef bake
# Completes commands and flags from the program's own help, and anything else as a file.

local program=${~words[1]}
local -a names chosen flags
names=(${(f)"$($program --help 2>/dev/null | sed -n 's/^  bake \([a-z][-a-z]*\).*/\1/p')"})
((CURRENT > 2 && ${names[(Ie)$words[2]]})) && chosen=($words[2])

if compset -P '--*='; then
  _files
elif [[ $PREFIX == -* ]]; then
  flags=($($program $chosen --help 2>/dev/null | grep -oE '^  -[^ ]+' | sed 's/{[a-z]*}//g; s/,/ /g'))
  ((CURRENT > 2)) || flags+=(--version)
  compadd -a flags
else
  ((CURRENT > 2)) || compadd -a names
  _files
fi

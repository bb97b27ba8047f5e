#!/bin/sh
# Adds SigDesk, where this folder lies now, to your applications menu and to ~/.local/bin.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

mkdir -p "$HOME/.local/bin" "$data/applications" "$data/icons"
ln -sf "$here/sigdesk" "$HOME/.local/bin/sigdesk"
cp "$here/icon.png" "$data/icons/sigdesk.png"
{
    grep -v '^Exec=' "$here/sigdesk.desktop"
    printf 'Exec="%s"\n' "$HOME/.local/bin/sigdesk"
} >"$data/applications/sigdesk.desktop"
echo "SigDesk is in your applications menu."

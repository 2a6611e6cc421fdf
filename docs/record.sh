#!/usr/bin/env bash
# Films the release build in a real terminal, and writes docs/demo.gif.
# On Debian it needs: xvfb xterm tmux imagemagick fonts-dejavu-core
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${FILMING:-}" ] || exec env FILMING=1 xvfb-run -a -s '-screen 0 1280x800x24' docs/record.sh

scratch=$(mktemp -d)
export XDG_STATE_HOME=$scratch LANG=C.UTF-8
tmux() { command tmux -u -S "$scratch/socket" -f "$scratch/tmux.conf" "$@"; }
trap 'tmux kill-server; sleep 0.5; rm -rf "$scratch"' EXIT
printf '%s\n' 'set -g status off' 'set -s escape-time 0' 'set -as terminal-overrides ",*:Tc"' >"$scratch/tmux.conf"
tmux new -d -x 100 -y 28 'COLORTERM=truecolor target/release/life-tui --seed 1970'
xterm -T life-tui -fa 'DejaVu Sans Mono' -fs 10 -bg '#14141c' -fg '#d8d8e0' -b 8 -geometry 100x28 \
    -e tmux -u -S "$scratch/socket" attach &
sleep 1

frame=1000
# film FRAMES KEY...: presses the keys, then takes about ten frames a second.
film() {
    local frames=$1
    shift
    [ $# = 0 ] || tmux send-keys -- "$@"
    for _ in $(seq "$frames"); do
        sleep 0.1 &
        import -silent -window life-tui "$scratch/$((frame++)).ppm"
        wait $!
    done
}

film 50
film 6 o
film 14 gosper
film 35 Enter + +
film 30 F + + + +
film 3 F - - o acorn Enter
film 20 [ [
film 25 i

convert -delay 10 -loop 0 "$scratch"/*.ppm +dither -colors 64 -layers Optimize docs/demo.gif

#!/bin/sh
# Asks the four questions of a build, and draws it.
# usage: demo.sh COMMAND BUILD PICTURE
set -eu
trueshape=$1 build=$2 picture=$3

show() {
    printf '\n$ trueshape %s\n' "$*"
    "$trueshape" "$@"
}

# Prints the three numbers under a key in the first JSON line that has it.
numbers() {
    sed -n "s/.*\"$1\":\[\([^]]*\)\].*/\1/p" | sed -n 's/,/ /gp;q'
}

# Prints rays straight down at points all over the build, from the middle outward.
plumb_lines() {
    echo "$1" | awk '{
        for (i = 0; i < 400; i++) {
            x = $1 + int($4 * (0.5 + i / 800 * cos(i * 2.4))) + 0.5
            z = $3 + int($6 * (0.5 + i / 800 * sin(i * 2.4))) + 0.5
            printf "{\"op\":\"ray\",\"layer\":\"collision\",\"from\":[%.1f,%d,%.1f],", x, $2 + $5 + 1, z
            printf "\"to\":[%.1f,%d,%.1f]}\n", x, $2, z
        }
    }'
}

if [ "$build" = data/demo.schem ]; then
    echo "A ray passes beside a fence post, a body steps onto a stair, and a move through the fence fails."
    show ray "$build" --from 15.2,3.5,21.5 --to 15.2,3.5,5
    show shape 'oak_stairs[facing=north]' --game 1.21.4
    show move "$build" --pos 8.5,3,15.4 --motion 0,-0.08,-0.4 --on-ground
    show verify "$build" --from 17.5,3,20.2 --to 17.5,3,18.8 --on-ground
    show render "$build" -o "$picture" --outline 9,3,14 --force
    exit
fi

info=$("$trueshape" info "$build" --json)
area="$(echo "$info" | numbers min) $(echo "$info" | numbers size)"
hit=$(plumb_lines "$area" | "$trueshape" query "$build" 2>/dev/null | sed -n '/"hit":true/p')
if [ -z "$hit" ]; then
    echo "Found nothing to stand on in $build, so it is only drawn."
    show render "$build" -o "$picture" --force
    exit
fi
cell=$(echo "$hit" | numbers at | tr ' ' ,)
point=$(echo "$hit" | numbers point)
above() {
    echo "$point" | awk -v by="$1" '{ printf "%.1f,%.4f,%.1f", $1, $2 + by, $3 }'
}

echo "A ray finds a block, a body falls onto it, and a move down into it fails."
show ray "$build" --from "$(above 3)" --to "$(above -1)"
printf '\n$ trueshape query %s <<< {"op":"shape","at":[%s]}\n' "$build" "$cell"
echo "{\"op\":\"shape\",\"at\":[$cell]}" | "$trueshape" query "$build"
show move "$build" --pos "$(above 2)" --motion 0,-3,0
show verify "$build" --from "$(above 2)" --to "$(above -0.5)" --strict
show render "$build" -o "$picture" --outline "$cell" --force

#!/bin/sh
# Usage: scripts/reference_run.sh VOXNAV DATASETS_FOLDER [PART...]
# Regenerates results/, or only the named parts of it. A part replaces its old files once it has succeeded.
# Run it on an otherwise idle machine.
set -eu
voxnav=$(realpath "$1")
maps=$(realpath "$2")
shift 2
root=$(realpath "$(dirname "$0")/..")
build=$(dirname "$voxnav")
all_parts="games walkers suite queues heuristics scatter warframe warframe-crawler published nav peers"
parts=${*:-$all_parts}
for part in $parts; do
    case " $all_parts " in
    *" $part "*) ;;
    *) echo "There is no part named $part; choose from: $all_parts" >&2 && exit 2 ;;
    esac
done
case " $parts " in
*" peers "*)
    for mesh in dungeon.obj nav_test.obj; do
        [ -f "$maps/$mesh" ] || { echo "The part peers needs $mesh, from Recast's repository, in $maps" >&2; exit 2; }
    done
    ;;
esac

work=$(mktemp -d "$build/reference-run.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

names="Simple Complex A1 BA1 BC1 DA1 DB1 DC1 EB1 EC2 Full2"
warframe=
for name in $names; do
    [ -f "$maps/$name.3dmap.3dscen" ] || { echo "$maps has no map $name; fetch it with: make datasets MAPS='$names'" >&2; exit 2; }
    ln -s "$maps/$name.3dmap" "$maps/$name.3dmap.3dscen" .
    warframe="$warframe $name.3dmap"
done
PYTHONPATH=$root/scripts "${PYTHON:-/usr/bin/python3}" -m voxnav.game_levels "$voxnav" "$root/datasets/game-levels.toml" "$maps" .

bake_crypt() {
    "$voxnav" bake "$root/examples/levels/crypt.obj" --keep-inside "$@" >/dev/null
}

# ---- The searches ----

# run FIGURE REPETITIONS ARGUMENT...
# The repetitions are fixed, because each adds rows to commit. Quick searches are the noisiest, so their runs get more.
# The report draws FIGURE. Nothing is kept that `voxnav report` can make again, apart from the page and what the docs show.
run() {
    figure=$1 repetitions=$2 folder=results/$part
    shift 2
    "$voxnav" bench "$@" --sample 100 --repetitions "$repetitions" -o "$folder" >ranking.txt
    mv ranking.txt "$folder"
    gzip -9n "$folder/queries.csv"
    "$voxnav" report "$folder" --figures "$figure" >/dev/null
    rm -r "$folder/positions" # these would be copies of other people's queries
    rm -r "$folder/tables" "$folder/benchmarks.json"
    for file in "$folder"/figures/*; do
        grep -qF "$file" "$root/README.md" "$root"/docs/*.md || rm "$file"
    done
    rmdir --ignore-fail-on-non-empty "$folder/figures"
}

part_games() { run levels 5 cyanide-flier.vnav cyanide-crawler.vnav pandora-flier.vnav turbine-flier.vnav --weights 1 --prepare; }
part_walkers() {
    bake_crypt --preset tight-indoor -o crypt-walker.vnav
    run levels 11 pandora-walker.vnav turbine-walker.vnav crypt-walker.vnav --variants swap-heap,fastest,hierarchy --prepare
}

part_suite() { run ladder 5; }
part_heuristics() { run ranking 3 --variants fastest --heuristics voxel,landmark,fastmap,euclidean,zero,manhattan; }

part_queues() {
    "${CC:-cc}" -O2 -shared -fPIC -I "$root/host/include" "$root/examples/plugins/binary_heap.c" -o binary_heap.so
    run ranking 5 --variants swap-heap,hole-heap,4-ary-heap,lazy-heap,radix-heap,bucket --plugin ./binary_heap.so
}

part_scatter() {
    for solid in 05 10 20 40; do
        "$voxnav" generate random --size 112,112,112 --solid ${solid#0} --queries 0 -o solid-$solid.3dmap >/dev/null
    done
    run ranking 7 solid-*.3dmap --variants swap-heap,fastest,hierarchy
}

# shellcheck disable=SC2086
part_warframe() { run groups 3 $warframe --online; }
# shellcheck disable=SC2086
part_warframe_crawler() { run ranking 3 $warframe --preset crawler --generate-queries --weights 1 --prepare; }

summarise() {
    sort -g | awk -v level="$1" '{ time[NR] = $1 }
        END { printf "%s,%d,%.0f,%.0f,%.0f\n", level, NR, time[int((NR + 1) / 2)], time[int((99 * NR + 99) / 100)], time[NR] }'
}

part_published() {
    echo "level,queries,median_us,p99_us,worst_us" >results/fastest-warframe.csv
    for name in $names; do
        "$voxnav" verify "$name.3dmap" --variants fastest --no-oracle >/dev/null
        "$voxnav" solve "$name.3dmap" "$name.3dmap.3dscen" >solved.csv 2>/dev/null
        awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "time_us") column = i; next } { print $column }' solved.csv |
            tee -a all.txt | summarise "$name" >>results/fastest-warframe.csv
    done
    summarise all <all.txt >>results/fastest-warframe.csv
}

# ---- The run-time library, and the peers that are not searches ----

# nav NAME ARGUMENT...
nav() {
    name=$1
    shift
    "$voxnav" bench-nav "$@" >"results/nav/$name.csv"
}

part_nav() {
    mkdir results/nav
    nav A1 A1.3dmap A1.3dmap.3dscen --first 100 --only smoothing,slices,range,prices,edits,clutter,crowd-scale
    nav A1-crawler A1.3dmap --radius 1.5 --max-wall 4 --only edits
    nav Complex Complex.3dmap Complex.3dmap.3dscen --first 100 --only smoothing,lazy-theta --repetitions 1
    bake_crypt --voxel-size 0.2 --radius 0.4 -o crypt-flier.vnav
    bake_crypt --voxel-size 0.2 --radius 0.2 --max-wall 0.6 -o crypt-crawler.vnav
    bake_crypt --preset tight-indoor -o crypt-walker.vnav
    for level in crypt-flier crypt-crawler crypt-walker cyanide-flier cyanide-crawler pandora-walker; do
        nav chase-$level $level.vnav --only chase --sample 20 --repetitions 5
    done
    for level in cyanide-flier cyanide-crawler turbine-flier; do
        nav tiles-$level $level.vnav --only smoothing,tiles --sample 100
    done
    echo "voxel 200 200 200" >empty.3dmap
    for kind in building cave; do
        "$voxnav" generate $kind --size 128,128,128 --queries 0 -o $kind-128.3dmap >/dev/null
    done
    for level in empty DB1 building-128 cave-128; do
        nav range-$level $level.3dmap --preset flier --only any-angle-range --sample 30
    done
    for level in cyanide-crawler pandora-walker turbine-walker; do
        nav range-$level $level.vnav --only any-angle-range --sample 30
    done
}

part_peers() {
    mkdir results/peers
    for agent in flier crawler; do
        bake_crypt --voxel-size 0.1 --preset $agent -o fine-crypt-$agent.vnav
    done
    "$voxnav" bake DB1.3dmap --preset crawler -o DB1-crawler.vnav >/dev/null
    for kind in cave building braided maze; do
        "$voxnav" generate $kind --size 129,129,129 --queries 0 -o $kind.3dmap >/dev/null
    done
    "$voxnav" generate cave --size 200,200,200 --queries 0 -o cave-200.3dmap >/dev/null
    python=$build/peers/bin/python
    "$python" "$root/bench/peers/flow_fields.py" --voxnav "$voxnav" -o results/peers/flow.csv \
        Complex.3dmap DB1-crawler.vnav fine-crypt-flier.vnav fine-crypt-crawler.vnav cave.3dmap building.3dmap braided.3dmap maze.3dmap
    "$python" "$root/bench/peers/distance_transforms.py" --voxnav "$voxnav" -o results/peers/bake.csv A1.3dmap DB1.3dmap cave-200.3dmap
    "$build/recast-peer" "$root/bench/peers/recast/levels.txt" "$maps" >results/peers/recast.txt
}

mkdir results
for part in $parts; do
    echo "Running $part" >&2
    "part_$(echo "$part" | tr - _)"
    for made in results/*; do
        rm -rf "${root:?}/$made"
        mv "$made" "$root/$made"
    done
done

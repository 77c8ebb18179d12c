#!/bin/sh
# Usage: scripts/setup.sh check|install JOB...
# Lists (check) or installs (install) the missing Debian or Ubuntu packages that packages.txt gives for these jobs.
set -euf

action=${1:?usage: scripts/setup.sh check|install JOB...}
shift

packages_of() {
    awk -v job="$1" '$1 == job { $1 = ""; printf "%s", $0; known = 1 } END { exit !known }' \
        "$(dirname "$0")/packages.txt" || { echo "setup.sh: packages.txt has no job called $1" >&2; exit 2; }
}

wanted=
for job; do wanted="$wanted$(packages_of "$job")"; done

# Prints the package to install for each entry of packages.txt.
names_of() {
    for entry; do
        entry=${entry%\?}
        printf ' %s' "${entry%%|*}"
    done
}

is_installed() {
    for choice in $(echo "${1%\?}" | tr '|' ' '); do
        if dpkg-query -W -f '${db:Status-Status}\n' "$choice" 2>/dev/null | grep -qx installed; then return 0; fi
    done
    return 1
}

is_offered() {
    LC_ALL=C apt-cache policy "$1" 2>/dev/null | grep -q '^ *[0-9][0-9]* [^/ ].* Packages$'
}

# Until apt has fetched its lists it offers nothing, not even dpkg, and so cannot tell what the release lacks.
is_lacking_in_release() {
    case $1 in
        *\?) ! is_offered "${1%\?}" && is_offered dpkg ;;
        *) false ;;
    esac
}

find_missing() {
    for entry in $wanted; do
        is_installed "$entry" || is_lacking_in_release "$entry" || names_of "$entry"
    done
}

if ! command -v dpkg-query >/dev/null; then
    # shellcheck disable=SC2086
    [ "$action" = check ] ||
        echo "This is not Debian or Ubuntu, so nothing is installed. You need the equivalents of:$(names_of $wanted)" >&2
    exit 0
fi

missing=$(find_missing)
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo="sudo "

if [ "$action" = check ] || { [ -n "$sudo" ] && ! command -v sudo >/dev/null; }; then
    echo "These packages are missing:$missing" >&2
    echo "Install them with: ${sudo}apt-get install$missing" >&2
    echo "If you installed them another way, run make with PACKAGES=ignore." >&2
    exit 3
fi

echo "Installing what is missing, with ${sudo}apt-get:$missing" >&2
# One unreachable repository should not stop an install that the others can serve.
$sudo apt-get update -qq || true
missing=$(find_missing) # the new lists may show that the release lacks some
[ -n "$missing" ] || exit 0
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

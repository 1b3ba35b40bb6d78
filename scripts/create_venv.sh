#!/bin/sh
# Creates the virtual environment $1 with the Python version in .python-version, replacing one of another version.
# PYTHON names an interpreter. If no installed interpreter has that version, uv downloads one.
set -eu

venv=$1
scripts_directory=$(dirname "$0")
version=$(cat "$scripts_directory/../.python-version")

has_required_version() {
    [ "$("$1" -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null)" = "$version" ]
}

create_venv() {
    # Debian and Ubuntu package ensurepip separately.
    "$1" -c 'import ensurepip' 2>/dev/null || sh "$scripts_directory/install_programs.sh" "$(basename "$1")-venv"
    "$1" -m venv --clear "$2"
}

if has_required_version "$venv/bin/python" && [ -x "$venv/bin/pip" ]; then
    exit 0
fi

if [ -n "${PYTHON:-}" ] && ! has_required_version "$PYTHON"; then
    echo "PYTHON=$PYTHON is not Python $version. Name a Python $version interpreter, or leave PYTHON unset." >&2
    exit 1
fi

for python in "${PYTHON:-python$version}" python3; do
    if has_required_version "$python"; then
        echo "Creating $venv with $("$python" --version)."
        create_venv "$python" "$venv"
        exit 0
    fi
done

echo "Python $version is not on PATH. Getting it through uv."
if ! command -v uv >/dev/null; then
    uv_directory=$(mktemp -d)
    trap 'rm -rf "$uv_directory"' EXIT
    create_venv python3 "$uv_directory"
    "$uv_directory/bin/pip" install --quiet uv
    PATH=$PATH:$uv_directory/bin
fi
if ! uv venv --clear --seed --no-project --python "$version" "$venv"; then
    echo "uv could not get Python $version. Install it, or name it: make demo PYTHON=/path/to/python$version" >&2
    exit 1
fi

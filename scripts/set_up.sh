# Sourced by the other scripts. `set_up [dev]` makes .venv and installs into it, when needed.
# Its output goes to stderr, since stdout is for results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv="$root/.venv"
constraints="$root/scripts/constraints.txt"

# Ray and numba have wheels for these alone.
is_supported() {
    "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null
}

find_python() {
    if [ "$(uname -sm)" = "Darwin x86_64" ]; then
        echo "sendmore needs Ray, which has no build for Intel Macs" >&2
        return 1
    fi
    for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if is_supported "$python"; then
            echo "$python"
            return
        fi
        [ -z "${PYTHON:-}" ] || break
    done
    echo "sendmore needs Python 3.11 to 3.14${PYTHON:+, which $PYTHON is not}; install one, or name it in PYTHON" >&2
    return 1
}

# Whether .venv has been installed into before, by a Python that is still the one to use.
is_reusable() {
    local origin='import sys; print(sys.base_prefix, sys.version)'
    [ -f "$venv/installed-run" ] && is_supported "$venv/bin/python" &&
        { [ -z "${PYTHON:-}" ] || [ "$("$PYTHON" -c "$origin")" = "$("$venv/bin/python" -c "$origin")" ]; }
}

set_up() {
    local stamp="$venv/installed-${1:-run}" wanted python
    wanted="$root $(cat "$root/pyproject.toml" "$constraints" | cksum)"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] &&
        { [ -z "${PYTHON:-}" ] || is_reusable; }; then
        return
    fi
    if ! is_reusable; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2
    fi
    echo "Installing into $venv; this takes a minute or two, once" >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint "$constraints" --editable "$root${1:+[$1]}" >&2 </dev/null
    echo "$wanted" | tee "$stamp" > "$venv/installed-run"
}

# Sourced by the other scripts. `set_up [dev]` makes .venv and installs into it, when needed.
# Its output goes to stderr, since stdout is for results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv="$root/.venv"

find_python() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "sendmore needs Python 3.11 or later; install it, or name it in PYTHON" >&2
    return 1
}

set_up() {
    local stamp="$venv/installed-${1:-run}" wanted python
    wanted="$root $(cksum < "$root/pyproject.toml")"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Installing into $venv; this takes a minute or two, once" >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2
    fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --editable "$root${1:+[$1]}" >&2 </dev/null
    echo "$wanted" | tee "$stamp" > "$venv/installed-run"
}

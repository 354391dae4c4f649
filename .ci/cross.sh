# What .ci/windows and .ci/arm share. They run on Debian or Ubuntu, on x86-64, with micromamba.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$root/build/$(basename "$0")
version=3.11  # later ones need more than Wine 8 has
mkdir -p "$work" "$root/dist"
cd "$work"
unset PYTHONPATH
step() { printf '\n== %s (%ss in)\n' "$1" "$SECONDS"; }
command -v micromamba >/dev/null || { echo "This needs micromamba, to fetch Python." >&2; exit 1; }

install_programs() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# The target's Python goes in python/, and one of the same version to build with in host/.
install_pythons() {
    [ -d host ] || micromamba create -q -y -p "$work/host" -c conda-forge "python=$version" pip
    [ -d python ] || micromamba create -q -y -p "$work/python" -c conda-forge --platform "$1" "python=$version"
}

# Takes the wheel's platform and the modules' suffix; CC and the flags come from the caller.
build_wheel() {
    rm -rf source && mkdir source
    (cd "$root" && git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$work/source")
    _PYTHON_HOST_PLATFORM=$1 SETUPTOOLS_EXT_SUFFIX=$2 LDSHARED="$CC -shared" \
        host/bin/python -m pip wheel --quiet --no-deps --wheel-dir source/dist ./source
    wheel=$root/dist/$(basename source/dist/*.whl)
    cp source/dist/*.whl "$wheel"
}

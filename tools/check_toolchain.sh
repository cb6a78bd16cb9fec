#!/bin/sh
# Says what is missing before a build fails obscurely. The argument is the Python to build for.
python=$1

fail() {
    printf 'tgfast cannot be built: %s\n  %s\n' "$1" "$2" >&2
    exit 1
}

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
    fail "\`$python\` is missing, or is older than Python 3.11." \
        'Install a newer one, or name it: make PYTHON=python3.12 ...'

"$python" -c 'import ensurepip, venv' 2>/dev/null ||
    fail "\`$python\` cannot create a virtual environment." \
        'On Debian or Ubuntu: apt-get install python3-venv'

headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
[ -f "$headers/Python.h" ] ||
    fail "Python's C headers are not in $headers." \
        'On Debian or Ubuntu: apt-get install python3-dev. On Fedora: dnf install python3-devel'

# Unquoted below, since a compiler may be named with its options.
compiler=${CC:-$("$python" -c 'import sysconfig; print(sysconfig.get_config_var("CC"))')}
echo '#include <stdlib.h>' | $compiler -fsyntax-only -x c - 2>/dev/null ||
    fail "the C compiler \`$compiler\` is missing, or does not work." \
        'On Debian or Ubuntu: apt-get install build-essential. On macOS: xcode-select --install'

#!/usr/bin/env bash
# Builds the wheel, installs it into a fresh virtual environment, and runs pytest on what was installed.
# PYTHON needs pip, hatchling, pytest and NumPy. Nothing is downloaded.
set -euo pipefail

python=${PYTHON:-/usr/bin/python3}
"$python" -c 'import hatchling, numpy, pip, pytest' || { echo "$python lacks pip, hatchling, pytest or NumPy" && exit 77; }
export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The variables that the outer make was given arrive in MAKEFLAGS, so the library is not built again.
BUILD=$(dirname "${CCMINER_PROGRAM:-build/ccminer}") \
    "$python" -m pip wheel --quiet --no-index --no-build-isolation --wheel-dir "$scratch" .
"$python" -m venv --without-pip "$scratch/venv"
"$python" -m pip --python "$scratch/venv/bin/python" install --quiet --no-index "$scratch"/ccminer-*.whl

# The manual's first example runs in the environment, which has nothing but the package.
awk '/^```python/ { inside = 1; next } inside && /^```/ { exit } inside' docs/library.md >"$scratch/first.py"
grep -q ccminer "$scratch/first.py"
"$scratch/venv/bin/python" "$scratch/first.py"

PYTHONPATH=$(echo "$scratch"/venv/lib/python*/site-packages) "$python" -m pytest -q tests/python

# The Python package. pip runs `make python` through python/build_hook.py.

.PHONY: python
python: $(BUILD)/$(LIBRARY) ## Put the library into the Python package, for PYTHONPATH=python
	$Qinstall -m 755 --strip $< python/ccminer/$(SONAME)

PYTHON ?= /usr/bin/python3

.PHONY: bench-library
bench-library: python ## Measure the library's batches, Merkle trees and searches; LIBRARY_PARTS=gpu for the card's alone
	PYTHONPATH=python $(PYTHON) -B bench/library.py $(LIBRARY_PARTS)

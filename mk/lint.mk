# Formatting and static checks.

files_named = $(shell find $(or $2,.) \( -name '.?*' -o -name node_modules -o -path ./build -o -path ./$(BUILD) \) \
	-prune -o -type f -regextype posix-extended -regex '.*\.($1)' -print)
CXX_SUFFIXES := c|cpp|h|cu|cuh

# Device code is checked through tests/kernels, which includes it.
TIDY_FOLDERS = $(FOLDERS) lib tests/support $(TEST_FOLDERS:%=tests/%)
TIDY_SOURCES = ccminer.cpp gpu/absent/no_cuda.cpp $(wildcard bench/*.cpp tests/fuzz/*.cpp)

# clang-tidy takes the compiler's place, so it sees each source with the flags that the build gives it.
tidy = $(MAKE) -k BUILD=$(BUILD)/lint CXX=clang++ CCACHE=mk/tidy.sh WERROR=yes \
	$(patsubst %,$(BUILD)/lint/obj/%.o,$(filter %.cpp,$(foreach f,$1,$(call units,$f)) $2))

.PHONY: format lint lint-style lint-tidy
format: ## Format the C, C++, CUDA and Python sources
	$Qclang-format -i $(call files_named,$(CXX_SUFFIXES))
	$Qruff format --quiet --no-cache $(call files_named,py)

lint: lint-style lint-tidy ## Check with clang-format, clang-tidy, shellcheck, ruff and mypy

lint-style:
	@mk/packages.sh require lint
	$Qclang-format --dry-run --Werror $(call files_named,$(CXX_SUFFIXES))
	$Qshellcheck -x .ci/run $(call files_named,sh)
	$Qruff check --quiet --no-cache $(call files_named,py)
	$Qruff format --quiet --no-cache --diff $(call files_named,py)
	$Qmypy --strict --no-error-summary --cache-dir $(BUILD)/lint/mypy $(call files_named,py)

lint-tidy:
	+@$(call tidy,$(TIDY_FOLDERS),$(TIDY_SOURCES))

lint-%: ## Check one folder and its tests with clang-format and clang-tidy
	$(if $(wildcard $* tests/$*),,$(error There is no folder $* or tests/$*))
	$Qclang-format --dry-run --Werror $(call files_named,$(CXX_SUFFIXES),$(wildcard $* tests/$*))
	+@$(call tidy,$(filter $* tests/$*,$(TIDY_FOLDERS)),$(filter $*/%,$(TIDY_SOURCES)))

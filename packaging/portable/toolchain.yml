# What `make portable` and `make check-ptx` build with.
channels: [conda-forge]
dependencies:
  # The last CUDA that targets Maxwell, Pascal and Volta, and one that knows Blackwell.
  - cuda-nvcc-impl=12.9
  - gxx_linux-64=12
  # The glibc that the program is linked against, and so the oldest that it runs on.
  - sysroot_linux-64=2.28
  # Later builds of libcurl bring in ICU, which is larger than all the rest together.
  - libcurl=8.20
  - libmicrohttpd
  - jansson
  - fmt=9
  - utfcpp=3
  # For bundle.sh.
  - patchelf
  - jq

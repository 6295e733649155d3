# Finds the compiler, the libraries and CUDA, and writes config.mk for the Makefile.
AC_PREREQ([2.69])
AC_INIT([ccminer], m4_esyscmd_s([sed -n 's/.*kVersion = "\(.*\)";/\1/p' core/version.h]))

# Autoconf removes core dumps after each check, and would trip over the folder core/ every time.
rm() { command rm "$[@]" 2>/dev/null || :; }

AC_CONFIG_SRCDIR([core/version.h])
AS_IF([test "$srcdir" != .],
  [AC_MSG_ERROR([run configure in the source folder; `make BUILD=DIR' puts the output elsewhere])])

AC_ARG_WITH([cuda],
  [AS_HELP_STRING([--with-cuda@<:@=DIR@:>@], [require the CUDA Toolkit (the one in DIR)])
AS_HELP_STRING([--without-cuda], [build for the CPU only])], [], [with_cuda=auto])
AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make warnings errors])], [], [enable_werror=no])
AC_ARG_VAR([NVCC], [the CUDA compiler])

dnl The Makefile chooses the optimisation level, so autoconf's default flags are not wanted.
: "${CXXFLAGS=}"
AC_LANG([C++])
m4_pushdef([_AC_PROG_CXX_STDCXX_EDITION], [])
AC_PROG_CXX
user_cxxflags=$CXXFLAGS
CXXFLAGS="-std=c++20 -pthread $CXXFLAGS"

# ---- What every build needs. All that is missing is named at once.

missing=
dnl CCMINER_NEED(WHAT, DEBIAN-PACKAGE, INCLUDES, STATEMENTS, LIBRARIES)
AC_DEFUN([CCMINER_NEED], [
  AC_MSG_CHECKING([for $1])
  LIBS="$5"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[$3]], [[$4]])], [found=yes], [found=no; missing="$missing $2"])
  AC_MSG_RESULT([$found])])

CCMINER_NEED([C++20], [g++], [#include <charconv>
#include <thread>], [double x; std::from_chars("1", "1", x); std::jthread thread;])
AS_IF([test -n "$missing"],
  [AC_MSG_ERROR([$CXX lacks parts of C++20. Install g++ 11 or later and run: ./configure CXX=g++-11])])
CCMINER_NEED([libcurl], [libcurl4-openssl-dev], [#include <curl/curl.h>], [curl_multi_wakeup(0);], [-lcurl])
CCMINER_NEED([jansson], [libjansson-dev], [#include <jansson.h>], [json_object();], [-ljansson])
CCMINER_NEED([fmt], [libfmt-dev], [#include <fmt/core.h>], [static_assert(FMT_VERSION >= 80000);])
CCMINER_NEED([utfcpp], [libutfcpp-dev], [#include <utf8cpp/utf8/unchecked.h>])
CCMINER_NEED([libmicrohttpd], [libmicrohttpd-dev], [#include <microhttpd.h>], [MHD_get_version();], [-lmicrohttpd])
LIBS=
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these are missing or too old (by their Debian names):$missing
Install them, or let `make run' do so:  sudo apt-get install$missing])])

# ---- Conveniences

AC_PATH_PROG([CCACHE], [ccache])

AC_MSG_CHECKING([for a quicker linker])
user_ldflags=$LDFLAGS
for LINKER in -fuse-ld=mold -fuse-ld=lld ""; do
  LDFLAGS="$LINKER $user_ldflags"
  AC_LINK_IFELSE([AC_LANG_PROGRAM()], [break])
done
LDFLAGS=$user_ldflags
AC_MSG_RESULT([${LINKER:-none}])

# ---- CUDA. Whatever rules it out leaves its reason in WHY_NO_CUDA.

# Prints the first of the folders $2... that holds the file $1.
folder_with() {
  file=$[1]
  shift
  for folder; do
    test -f "$folder/$file" && cd "$folder" && pwd && return
  done
}

AS_CASE([$with_cuda],
  [no], [WHY_NO_CUDA="it was configured --without-cuda" candidates=],
  [yes|auto], [WHY_NO_CUDA="${NVCC:-nvcc} was not found"
    candidates=${NVCC:-"${CUDA_HOME:+$CUDA_HOME/bin/nvcc} nvcc /usr/local/cuda/bin/nvcc /opt/cuda/bin/nvcc"}],
  [WHY_NO_CUDA="$with_cuda/bin/nvcc was not found" candidates=$with_cuda/bin/nvcc])

dnl A distribution's old nvcc is often on the PATH ahead of a newer one, so each is tried.
echo '#include <span>
__global__ void kernel(int* out) { *out = 1; }' >conftest.cu
for candidate in $candidates; do
  NVCC=`command -v "$candidate"` || continue
  AC_MSG_CHECKING([whether $NVCC compiles C++20 with $CXX])
  AS_IF(["$NVCC" -std=c++20 -ccbin "$CXX" -c -o conftest.o conftest.cu >&AS_MESSAGE_LOG_FD 2>&1],
    [AC_MSG_RESULT([yes])
     WHY_NO_CUDA=
     break])
  AC_MSG_RESULT([no])
  release=`"$NVCC" --version | sed -n 's/.*release \(@<:@0-9.@:>@*\).*/\1/p'`
  WHY_NO_CUDA="$NVCC (CUDA $release) cannot compile C++20 with $CXX; see config.log"
done

dnl nvcc may be a wrapper, so it is asked where it lives.
dnl NVIDIA's packages use include and lib64, conda's targets/ARCH-linux, and Debian's the system's folders.
AS_IF([test -z "$WHY_NO_CUDA"], [
  AC_MSG_CHECKING([for the CUDA runtime])
  root=`"$NVCC" --dryrun -c conftest.cu 2>&1 | sed -n 's/.* _HERE_=//p'`/..
  CUDA_INCLUDE=`folder_with cuda_runtime.h "$root/include" "$root"/targets/*/include /usr/include`
  CUDA_LIBDIR=`folder_with libcudart_static.a "$root/lib64" "$root/lib" "$root"/targets/*/lib /usr/lib/*-linux-gnu`
  AS_IF([test -z "$CUDA_INCLUDE" || test -z "$CUDA_LIBDIR"],
    [WHY_NO_CUDA="cuda_runtime.h or libcudart_static.a was not found near $NVCC"])
  AC_MSG_RESULT([${CUDA_LIBDIR:-no}])])

AS_IF([test -z "$WHY_NO_CUDA"], [CUDA=yes],
  [test "$with_cuda" = auto || test "$with_cuda" = no], [CUDA=no NVCC=],
  [AC_MSG_ERROR([CUDA was asked for, but $WHY_NO_CUDA])])

CXXFLAGS=$user_cxxflags
AC_SUBST([WERROR], [$enable_werror])
m4_foreach_w([name], [LINKER CUDA CUDA_INCLUDE CUDA_LIBDIR WHY_NO_CUDA], [AC_SUBST(name)])
AC_CONFIG_FILES([config.mk:mk/config.mk.in])
AC_OUTPUT

AS_IF([test "$CUDA" = yes],
  [AC_MSG_NOTICE([building for GPUs with $NVCC])],
  [AC_MSG_NOTICE([building for the CPU only: $WHY_NO_CUDA])])

// Connects each row of the selection table with the file that implements its letter.
#include "kernels/kernel_interface.h"
#include "kernels/kernel_rows.h"
#include "util/word.h"

namespace ccminer {

std::unique_ptr<KernelInterface> make_kernel(const KernelTraits& traits) {
    std::unique_ptr<KernelInterface> kernel;
    static_for<0, std::size(kKernelRows)>([&](auto row) {
        constexpr char kLetter = kKernelRows[decltype(row)::value].letter;
        if (traits.letter == kLetter) kernel = make_variant<kLetter>();
    });
    return kernel;
}

}  // namespace ccminer

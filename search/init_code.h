// A contract's init code, as compilers write it.
#pragma once

#include "util/bytes.h"

namespace ccminer {

/// The code in `text`, followed by the constructor's encoded arguments. The text is hex, or one contract's
/// JSON artifact. Throws UsageError if there is no code in it, or the code is not ready to deploy.
[[nodiscard]] Bytes read_init_code(std::string_view text, ByteView arguments = {});

}  // namespace ccminer

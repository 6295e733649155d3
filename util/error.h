// The exceptions that report a failure, and the process's exit codes. An exception's text names the cause and
// the remedy. Only main() ends the process.
#pragma once

#include <stdexcept>
#include <string>

namespace ccminer {

/// Every code but 6 and 42 means what it did in cudaminer and ccminer 2.3.
enum class ExitCode {
    ok = 0,
    usage = 1,           ///< a bad option, config file or launch config
    pool_retries = 2,    ///< every pool failed as often as allowed
    initialisation = 3,  ///< something failed at the start, such as an allocation or a listening socket
    no_device = 4,
    device_fault = 5,  ///< a CUDA call or a launch failed
    no_result = 6,     ///< a search ran out of nonces or of time
    signal = 7,
    watchdog = 42,  ///< a device hung, or none is left: only a new process can help
};

class Error : public std::runtime_error {
public:
    Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
    [[nodiscard]] ExitCode code() const noexcept { return code_; }

private:
    ExitCode code_;
};

/// Input from the user that cannot be honoured.
struct UsageError : Error {
    explicit UsageError(const std::string& message) : Error(ExitCode::usage, message) {}
};

/// A device failed or computed a wrong result.
struct DeviceError : Error {
    explicit DeviceError(const std::string& message) : Error(ExitCode::device_fault, message) {}
};

/// A fault after which CUDA refuses every call on the card: only a new process can use it again.
struct DeviceLost : DeviceError {
    using DeviceError::DeviceError;
};

/// A long operation ended early because its stop token asked it to.
struct Interrupted : Error {
    Interrupted() : Error(ExitCode::signal, "interrupted") {}
};

}  // namespace ccminer

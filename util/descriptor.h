// Owns a file descriptor, and closes it when it is destroyed.
#pragma once

#include <unistd.h>

#include <utility>

namespace ccminer {

class FileDescriptor {
public:
    /// Takes the result of a call such as open(). That may be -1, and is_open() is then false.
    explicit FileDescriptor(int number = -1) : number_(number) {}
    FileDescriptor(FileDescriptor&& other) noexcept : number_(other.release()) {}
    FileDescriptor& operator=(FileDescriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~FileDescriptor() {
        if (is_open()) ::close(number_);
    }

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int get() const { return number_; }
    /// Gives up the descriptor. The caller must close it.
    [[nodiscard]] int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

}  // namespace ccminer

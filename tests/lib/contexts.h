// Contexts for the library's tests.
#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "lib/ccminer.h"

namespace ccminer::test {

using OwnedContext = std::unique_ptr<ccminer_context, decltype(&ccminer_destroy)>;

inline OwnedContext make_context() {
    return {ccminer_create(), &ccminer_destroy};
}

/// A test whose parameter, "cpu" or "gpu", says where its context is.
class OnDevice : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const ccminer_status status =
            GetParam() == "gpu" ? ccminer_use_gpu(context(), 0, nullptr) : ccminer_use_cpu(context(), 2);
        if (status == CCMINER_NO_DEVICE) GTEST_SKIP() << "no GPU";
        ASSERT_EQ(status, CCMINER_OK) << error();
    }

    [[nodiscard]] ccminer_context* context() const { return context_.get(); }
    [[nodiscard]] std::string error() const { return ccminer_last_error(context()); }

private:
    OwnedContext context_ = make_context();
};

inline std::string device_name(const testing::TestParamInfo<std::string>& info) {
    return info.param;
}

}  // namespace ccminer::test

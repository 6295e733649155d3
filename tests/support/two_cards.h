// A fixture with two fake cards.
#pragma once

#include "tests/support/fakes.h"

namespace ccminer::test {

class TwoCards : public testing::Test {
protected:
    [[nodiscard]] std::vector<Device> devices() const {
        return {fake_device(0, first), fake_device(1, second)};
    }

    LogLines lines;
    std::shared_ptr<FakeCard> first = std::make_shared<FakeCard>();
    std::shared_ptr<FakeCard> second = std::make_shared<FakeCard>();
    std::stop_source stop;
};

}  // namespace ccminer::test

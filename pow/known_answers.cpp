#include "pow/known_answers.h"

#include <algorithm>

namespace ccminer {

KnownAnswer known_answer(HashFunction function) {
    const auto& published = pow_function(function).known_answer;
    KnownAnswer answer{{function, published.n}, Header::parse(published.header), {}};
    std::ranges::copy(from_hex(published.digest).value(), answer.digest.begin());
    return answer;
}

}  // namespace ccminer

#include "tests/support/vectors.h"

#include <algorithm>
#include <fstream>

#include "pow/algorithm.h"
#include "util/format.h"

namespace ccminer::test {
namespace {

std::string required_text(const json::Value& entry, std::string_view key) {
    const auto text = entry[key].as_string();
    if (!text) throw std::runtime_error(formatted("a test vector has no '{}'", key));
    return std::string(*text);
}

HeaderVector read_header_vector(const json::Value& entry, const std::string& algorithm,
                                std::string_view chain, bool is_real) {
    HeaderVector vector;
    vector.algorithm = algorithm;
    vector.pow = {Algorithm::parse(algorithm).facts().function,
                  static_cast<std::uint32_t>(entry["n"].as_integer().value_or(0))};
    vector.header = Header::parse(required_text(entry, "header"));
    const Bytes digest = from_hex(required_text(entry, "digest")).value_or(Bytes{});
    if (digest.size() != vector.digest.size())
        throw std::runtime_error("a test vector's digest is malformed");
    std::ranges::copy(digest, vector.digest.begin());
    vector.real = is_real;
    vector.label = formatted("{} of {}, nonce {}", vector.pow.name(), chain, vector.header.nonce());
    return vector;
}

}  // namespace

std::optional<json::Value> load_vector_file(const std::string& name) {
    std::ifstream file("../shared/vectors/" + name);
    if (!file) return std::nullopt;
    std::string text;
    std::getline(file, text, '\0');
    return json::parse(text);
}

std::vector<HeaderVector> header_vectors(std::uint32_t max_n) {
    std::vector<HeaderVector> vectors;
    for (const char* name : {"headers.json", "yacoin84.json"}) {
        for (const json::Value& entry : load_vector_file(name).value_or(json::Value()).items()) {
            vectors.push_back(read_header_vector(entry, required_text(entry, "algo"),
                                                 required_text(entry, "chain"),
                                                 required_text(entry, "kind") == "real"));
        }
    }
    const json::Value searches = load_vector_file("search.json").value_or(json::Value());
    for (const json::Value& entry : searches["vectors"].items()) {
        if (entry["header"].as_string())
            vectors.push_back(read_header_vector(entry, required_text(entry, "function"),
                                                 required_text(entry, "name"), entry.contains("nonce")));
    }
    std::erase_if(vectors, [&](const HeaderVector& vector) { return vector.pow.n > max_n; });
    return vectors;
}

}  // namespace ccminer::test

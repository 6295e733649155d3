#include "tests/support/mock_verium.h"

#include <stdexcept>

#include "core/target.h"
#include "sha256/reference.h"

namespace ccminer::test {
namespace {

constexpr const char* kVeriumGenesis = "8232c0cf3bd7e05546e3d7aaaaf89fed8bc97c4df1a8c95e9249e13a2734932b";

/// Its calls throw std::out_of_range past the end.
class BlockReader {
public:
    explicit BlockReader(ByteView bytes) : rest_(bytes) {}

    ByteView take(std::uint64_t count) {
        if (count > rest_.size()) throw std::out_of_range("end of data");
        const ByteView front = rest_.first(count);
        rest_ = rest_.subspan(count);
        return front;
    }

    std::uint64_t compact_size() {
        const std::uint8_t first = take(1)[0];
        return first < 0xfd ? first : load_le(take(2U << (first - 0xfd)));
    }

    ByteView transaction() {
        const ByteView start = rest_;
        take(4 + 4);  // version and time
        for (std::uint64_t inputs = compact_size(); inputs > 0; --inputs) {
            take(32 + 4);
            take(compact_size());
            take(4);
        }
        for (std::uint64_t outputs = compact_size(); outputs > 0; --outputs) {
            take(8);
            take(compact_size());
        }
        take(4);
        return start.first(start.size() - rest_.size());
    }

private:
    ByteView rest_;
};

}  // namespace

bool decodes_as_verium_block(ByteView block) {
    try {
        BlockReader reader(block);
        reader.take(80);
        for (std::uint64_t count = reader.compact_size(); count > 0; --count) reader.transaction();
        reader.take(reader.compact_size());
        return true;
    } catch (const std::out_of_range&) {
        return false;
    }
}

MockVerium::Tally MockVerium::tally() const {
    const std::lock_guard lock(mutex_);
    return tally_;
}

std::string MockVerium::tip() const {
    return tally_.blocks.empty() ? kVeriumGenesis : tally_.blocks.back();
}

NodeAnswer MockVerium::answer(const NodeCall& call) {
    const std::lock_guard lock(mutex_);
    const std::size_t height = tally_.blocks.size();
    if (call.method == "submitblock") return judge(call.argument(), false);
    if (call.method == "getblocktemplate" && call.params[0]["mode"] == "proposal")
        return judge(call.params[0]["data"].as_string().value_or(""), true);
    if (call.method == "getblocktemplate") {
        return NodeAnswer::result(json::object({{"capabilities", json::array({"proposal"})},
                                                {"version", 7},
                                                {"rules", json::array()},
                                                {"previousblockhash", tip()},
                                                {"transactions", json::array()},
                                                {"coinbasevalue", 5'132'128'810},
                                                {"curtime", 1'800'000'000},
                                                {"bits", "207fffff"},
                                                {"height", height + 1}}));
    }
    if (call.method == "getblockchaininfo") {
        return NodeAnswer::result(json::object({{"chain", "main"},
                                                {"blocks", height},
                                                {"headers", height},
                                                {"bestblockhash", tip()},
                                                {"initialblockdownload", false}}));
    }
    if (call.method == "getbestblockhash") return NodeAnswer::result(tip());
    if (call.method == "getblockhash" && !hides_genesis) return NodeAnswer::result(kVeriumGenesis);
    if (call.method == "validateaddress")
        return NodeAnswer::result(json::object({{"isvalid", true}, {"isscript", false}}));
    if (call.method == "getmininginfo" && height > 0)
        return NodeAnswer::result(json::object({{"blocks", height}, {"networkhashps", 5}}));
    if (call.method == "getmininginfo") tally_.harm.emplace_back("getmininginfo at height 0");
    if (call.method == "getwork") tally_.harm.emplace_back("getwork, which is unsafe in version 2.0");
    return NodeAnswer::error(-32601, "Method not found");
}

NodeAnswer MockVerium::judge(std::string_view hex, bool is_proposal) {
    const Bytes block = from_hex(hex).value_or(Bytes());
    if (!decodes_as_verium_block(block)) return NodeAnswer::error(-22, "Block decode failed");
    // The templates have no transactions, so the coinbase is the only leaf.
    const Hash256 root = sha256d(BlockReader(ByteView(block).subspan(81)).transaction());
    if (hex.substr(72, 64) != to_hex(root)) return NodeAnswer::result("bad-txnmrklroot");
    if (is_proposal) {
        ++tally_.proposals;
    } else {
        tally_.blocks.push_back(Target::from_digest(sha256d(ByteView(block).first(80))).hex());
    }
    return NodeAnswer::result(nullptr);
}

}  // namespace ccminer::test

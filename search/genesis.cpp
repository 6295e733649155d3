#include "search/genesis.h"

#include <algorithm>
#include <utility>

#include "util/error.h"

namespace ccminer {
namespace {

constexpr std::uint8_t kOpPushData1 = 0x4c;
constexpr std::uint8_t kOpCheckSig = 0xac;

void put_number(Bytes& out, std::uint64_t value, std::size_t size) {
    out.resize(out.size() + size);
    store_le(std::span(out).last(size), value);
}

/// Pushes data in a script: a length of one byte, and then the data.
void put_sized(Bytes& out, ByteView data) {
    out.push_back(static_cast<std::uint8_t>(data.size()));
    out.insert(out.end(), data.begin(), data.end());
}

void put_script_push(Bytes& script, ByteView data) {
    if (data.size() >= kOpPushData1) script.push_back(kOpPushData1);
    put_sized(script, data);
}

/// Removes the first bytes of a transaction, and returns them.
ByteView take_bytes(ByteView& rest, std::uint64_t size) {
    if (size > rest.size()) throw UsageError("the transaction is cut short; give all of it");
    return std::exchange(rest, rest.subspan(size)).first(size);
}

/// Removes a count in Bitcoin's CompactSize form, and returns it.
std::uint64_t take_count(ByteView& rest) {
    const std::uint8_t first = take_bytes(rest, 1).front();
    return first < 0xfd ? first : load_le(take_bytes(rest, 2U << (first - 0xfd)));
}

}  // namespace

Bytes genesis_coinbase(const Algorithm& algorithm, const GenesisInputs& inputs) {
    if (!inputs.coinbase.empty()) return inputs.coinbase;
    // Bitcoin's first bits and the number 4, which later chains have kept whatever their own bits.
    Bytes input_script;
    put_script_push(input_script, Bytes{0xff, 0xff, 0x00, 0x1d});
    put_script_push(input_script, Bytes{4});
    put_script_push(input_script, Bytes(inputs.text.begin(), inputs.text.end()));
    Bytes output_script;
    put_script_push(output_script, inputs.public_key);
    output_script.push_back(kOpCheckSig);

    Bytes coinbase;
    put_number(coinbase, 1, 4);  // version
    if (algorithm.chain().transactions_have_time) put_number(coinbase, inputs.time, 4);
    put_number(coinbase, 1, 1);  // one input, which spends nothing
    coinbase.resize(coinbase.size() + sizeof(Hash256));
    put_number(coinbase, UINT32_MAX, 4);
    put_sized(coinbase, input_script);
    put_number(coinbase, UINT32_MAX, 4);  // sequence
    put_number(coinbase, 1, 1);           // one output
    put_number(coinbase, inputs.reward, 8);
    put_sized(coinbase, output_script);
    put_number(coinbase, 0, 4);  // lock time
    return coinbase;
}

bool coinbase_follows_time(const Algorithm& algorithm, const GenesisInputs& inputs) {
    return inputs.coinbase.empty() && algorithm.chain().transactions_have_time;
}

// Some chains have a time after the version, and some have a comment after the lock time.
std::uint64_t coinbase_reward(ByteView coinbase) {
    Bytes one_empty_input(1 + sizeof(Hash256));
    one_empty_input.front() = 1;
    const auto input =
        std::search(coinbase.begin(), coinbase.end(), one_empty_input.begin(), one_empty_input.end());
    const auto opening = input - coinbase.begin();
    if (input == coinbase.end() || (opening != 4 && opening != 8 && opening != 12)) {
        throw UsageError(
            "this is no coinbase, which has a version, perhaps a time, and then one input that spends "
            "nothing; give the whole transaction, without a witness");
    }
    ByteView rest = coinbase.subspan(opening + one_empty_input.size());
    take_bytes(rest, 4);                 // the index of what it spends
    take_bytes(rest, take_count(rest));  // its script
    take_bytes(rest, 4);                 // its sequence
    std::uint64_t reward = 0;
    for (std::uint64_t outputs = take_count(rest); outputs > 0; --outputs) {
        reward += load_le(take_bytes(rest, 8));
        take_bytes(rest, take_count(rest));
    }
    take_bytes(rest, 4);  // lock time
    return reward;
}

Header genesis_header(const Algorithm& algorithm, const GenesisInputs& inputs) {
    return {algorithm.header_layout(inputs.version),
            {.version = inputs.version,
             .merkle_root = algorithm.facts().coinbase_hash(genesis_coinbase(algorithm, inputs)),
             .time = inputs.time,
             .bits = inputs.bits,
             .nonce = inputs.nonce}};
}

NonceSpace genesis_space(const Algorithm& algorithm, const GenesisInputs& inputs) {
    const Header header = genesis_header(algorithm, inputs);
    // N never falls as the time goes on, so the seconds that keep it can be counted one bit at a time.
    std::uint64_t later_seconds = 0;
    for (std::uint64_t step = 1U << 30; step > 0 && !coinbase_follows_time(algorithm, inputs); step /= 2) {
        HeaderFields fields = header.fields();
        fields.time += later_seconds + step;
        if (fields.time <= UINT32_MAX &&
            algorithm.pow_for({header.layout(), fields}) == algorithm.pow_for(header))
            later_seconds += step;
    }
    return {header, {HeaderLayout::kTimeAt, 4}, (later_seconds + 1) * kNonceCount - header.nonce()};
}

}  // namespace ccminer

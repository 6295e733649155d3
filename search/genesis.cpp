#include "search/genesis.h"

namespace ccminer {
namespace {

constexpr std::uint8_t kOpPushData1 = 0x4c;
constexpr std::uint8_t kOpCheckSig = 0xac;

void put_number(Bytes& out, std::uint64_t value, std::size_t size) {
    out.resize(out.size() + size);
    store_le(std::span(out).last(size), value);
}

/// A length of one byte, and the data.
void put_sized(Bytes& out, ByteView data) {
    out.push_back(static_cast<std::uint8_t>(data.size()));
    out.insert(out.end(), data.begin(), data.end());
}

void put_script_push(Bytes& script, ByteView data) {
    if (data.size() >= kOpPushData1) script.push_back(kOpPushData1);
    put_sized(script, data);
}

}  // namespace

Bytes genesis_coinbase(const GenesisInputs& inputs) {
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

Header genesis_header(const Algorithm& algorithm, const GenesisInputs& inputs) {
    return {algorithm.header_layout(inputs.version),
            {.version = inputs.version,
             .merkle_root = algorithm.facts().coinbase_hash(genesis_coinbase(inputs)),
             .time = inputs.time,
             .bits = inputs.bits,
             .nonce = inputs.nonce}};
}

NonceSpace genesis_space(const Algorithm& algorithm, const Header& header) {
    // N never falls as the time goes on, so the seconds that keep it can be counted one bit at a time.
    std::uint64_t later_seconds = 0;
    for (std::uint64_t step = 1U << 30; step > 0; step /= 2) {
        HeaderFields fields = header.fields();
        fields.time += later_seconds + step;
        if (fields.time <= UINT32_MAX &&
            algorithm.pow_for({header.layout(), fields}) == algorithm.pow_for(header))
            later_seconds += step;
    }
    return {header, {HeaderLayout::kTimeAt, 4}, (later_seconds + 1) * kNonceCount - header.nonce()};
}

}  // namespace ccminer

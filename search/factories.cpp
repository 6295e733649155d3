#include "search/factories.h"

#include "search/safe.h"

namespace ccminer {
namespace {

using Start = SaltRecipe::Start;
using Part = SaltRecipe::Part;

/// The deterministic deployment proxy, which Foundry uses and most chains have.
constexpr EthAddress kPlainAddresses[] = {hex_constant("0x4e59b44847b379578588920cA78FbF26c0B4956C")};
constexpr EthAddress kImmutableAddresses[] = {hex_constant("0x0000000000FFe8B47B3e2130213B802212439497")};
constexpr EthAddress kCreateXAddresses[] = {hex_constant("0xba5Ed099633D3B313e4D5F7bdc1305d3c28ba5Ed")};
constexpr EthAddress kZeframAddresses[] = {hex_constant("0x9fBB3DF7C40Da2e5A0dE984fFE2CCB7C47cd0ABf")};
/// Most chains have the first. LI.FI's list of deployments has the others, each on a few chains.
constexpr EthAddress kLifiAddresses[] = {hex_constant("0x93FEC2C00BfE902F733B57c5a6CeeD7CD1384AE1"),
                                         hex_constant("0xeBbbaC35500713C4AD49929e1bE4225c7efF6510"),
                                         hex_constant("0x8437A5fE47A4Df14700c96DF1870824e72FA8499"),
                                         hex_constant("0x763f212f355433C59d734C71247d16fCE74D8785"),
                                         hex_constant("0x5f63A2d7850776465b84Bc0fe6284BBC8188dbC7"),
                                         hex_constant("0x222bA29344DEba8a713bd795E7eA4BD4FB79665C"),
                                         hex_constant("0x6f4108819C19e1f218E45DE89e728ce0240a8593"),
                                         hex_constant("0x1F832565B5baCB40C19A954817dde5A67B7CAb1d"),
                                         hex_constant("0xC3C73FEE9Cef413880696e6C39365BDf8cD564f9"),
                                         hex_constant("0x95d0A9c49A990514cB6FDAA7FfB49550BD23F148")};
/// The last is 1.3.0's on chains that refuse a transaction without a chain id.
constexpr EthAddress kSafeAddresses[] = {kSafeVersions[0].factory, kSafeVersions[1].factory,
                                         kSafeVersions[2].factory,
                                         hex_constant("0xC22834581EbC8527d974F8a1c97E1bEA4EF910BC")};

constexpr Factory kFactories[] = {
    {.name = "plain",
     .title = "a plain factory",
     .commands = {SearchKind::create2, SearchKind::create3},
     .addresses = kPlainAddresses,
     .recipe = {Start::caller_if_any},
     .known_answer = "0x42a911879FEB81429Ff3398a08B8Ef2d9A630feF"},
    {.name = "immutable",
     .title = "0age's factory",
     .commands = {SearchKind::create2},
     .addresses = kImmutableAddresses,
     .recipe = {Start::caller_or_zeros},
     .known_answer = "0x87036C3C5583793cD268F00fea3957602211dF09"},
    {.name = "createx",
     .title = "CreateX",
     .commands = {SearchKind::create2, SearchKind::create3},
     .addresses = kCreateXAddresses,
     .recipe = {Start::createx_guard, {Part::padded_caller, Part::chain_id, Part::salt}},
     .known_answer = "0x661B4B608db72Fb3ccD82b94800D29a893e5058E"},
    {.name = "zefram",
     .title = "ZeframLou's factory",
     .commands = {SearchKind::create3},
     .addresses = kZeframAddresses,
     .recipe = {Start::nothing, {Part::caller, Part::salt}},
     .known_answer = "0xB115a9Ba6D5f088013F76b222e9fE29463d75675"},
    {.name = "lifi",
     .title = "LI.FI's factory",
     .commands = {SearchKind::create3},
     .addresses = kLifiAddresses,
     .recipe = {Start::nothing, {Part::caller, Part::salt}},
     .known_answer = "0x1aCf50FAD5628068CeEbB1A0D0D0C2CcDD67D829"},
    {.name = "sender-padded",
     .title = "a sender-padded factory",
     .commands = {SearchKind::create2, SearchKind::create3},
     .addresses = {},
     .recipe = {Start::nothing, {Part::padded_caller, Part::salt}},
     .known_answer = "0x8B248340Ba597088E9cbE551a8740Df93435eDbA"},
    {.name = "safe",
     .title = "Safe's factory",
     .commands = {SearchKind::safe},
     .addresses = kSafeAddresses,
     .recipe = {Start::nothing, {Part::initializer_hash, Part::salt, Part::chain_id}},
     .known_answer = "0x6cb5b449178b278200cdf26106F9356FCE05822E"},
};

}  // namespace

std::span<const Factory> factories() {
    return kFactories;
}

const Factory* find_factory(std::string_view name) {
    const Factory* found = std::ranges::find(kFactories, name, &Factory::name);
    return found == std::end(kFactories) ? nullptr : found;
}

const Factory* factory_at(const EthAddress& address) {
    for (const Factory& factory : kFactories) {
        if (std::ranges::count(factory.addresses, address) > 0) return &factory;
    }
    return nullptr;
}

}  // namespace ccminer

#include "search/deployment_reader.h"

#include "keccak/reference.h"
#include "search/factories.h"
#include "search/init_code.h"
#include "search/safe.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The hash of the proxy that CREATE3 deploys in Solmate, in Solady and in CreateX.
constexpr Hash256 kUsualProxyCodeHash =
    hex_constant("0x21c35dbe1b344a2488cf3321d6ce542f8e9f305544ff09e4993a62319a497c1f");

Hash256 read_hash(std::string_view text) {
    return read_hex_array<sizeof(Hash256)>(text, "a hash");
}

std::uint64_t read_chain_id(std::string_view text) {
    if (const std::optional<std::uint64_t> id = parse_decimal_or_hex(text)) return *id;
    throw UsageError(formatted("expected the chain's number, such as 1, not '{}'", printable(text, 80)));
}

const Factory* read_factory_name(std::string_view text) {
    if (const Factory* factory = find_factory(replace_all(to_lower(trim(text)), "_", "-"))) return factory;
    std::vector<std::string> names;
    for (const Factory& factory : factories()) names.emplace_back(factory.name);
    throw UsageError(formatted("expected one of {}, not '{}'", join(names, ", "), printable(text, 80)));
}

bool is_plain(const Factory& factory) {
    return &factory == factories().data();
}

const Factory& read_factory(const SearchQuery& query, const std::optional<EthAddress>& deployer) {
    const Factory* at_deployer = deployer ? factory_at(*deployer) : nullptr;
    const Factory* named = query.read("factory", read_factory_name).value_or(nullptr);
    if (query["createx"]) {
        const Factory* createx = find_factory("createx");
        if (named != nullptr && named != createx)
            throw UsageError("--createx is a factory; leave out --factory");
        if (deployer && at_deployer != createx) {
            throw UsageError(
                "--createx is a deployer; leave out --deployer, or for a copy of CreateX at that address "
                "write --factory createx");
        }
        named = createx;
    }
    if (at_deployer == nullptr) return named != nullptr ? *named : factories().front();
    if (named != nullptr && named->recipe != at_deployer->recipe) {
        throw UsageError(formatted(
            "this --deployer is {}, where a salt for {} would give another address; leave out --factory",
            at_deployer->title, named->title));
    }
    return *at_deployer;
}

/// Returns a deployment that has only its factory and that factory's address.
Deployment read_deployer(const SearchQuery& query) {
    const std::optional<EthAddress> deployer = query.read("deployer", read_eth_address);
    const Factory& factory = read_factory(query, deployer);
    if (!factory.commands.contains(query.kind)) {
        throw UsageError(formatted("{} does not deploy as {} assumes; use the command: ccminer {}",
                                   factory.title, command_name(query.kind),
                                   command_name(factory.commands.first())));
    }
    const bool is_own_factory = deployer && factory_at(*deployer) == nullptr;
    if (is_plain(factory) && query.kind == SearchKind::create3 && !is_own_factory) {
        throw UsageError(
            "the default factory deploys only with CREATE2; for CREATE3 give your own with --deployer "
            "ADDRESS, or --createx, or --factory NAME");
    }
    if (deployer) return {&factory, *deployer};
    if (factory.addresses.empty())
        throw UsageError(formatted("{} has no usual address; give --deployer ADDRESS", factory.title));
    return {&factory, factory.addresses.front()};
}

Hash256 read_code_hash(const SearchQuery& query) {
    const std::array ways = {query["init-code"].has_value(), query["init-code-hash"].has_value(),
                             query["clone"].has_value()};
    if (std::ranges::count(ways, true) != 1) {
        throw UsageError(
            "the address depends on the code; give either --init-code or --init-code-hash, or --clone");
    }
    if (query["init-code"]) {
        const CreationCode code = *query.read("init-code", read_creation_code);
        const auto with_arguments = [&](std::string_view text) { return init_code_of(code, text); };
        const std::optional<Bytes> whole = query.read("constructor-args", with_arguments);
        return keccak256(whole ? *whole : init_code_of(code, ""));
    }
    if (query["constructor-args"]) {
        throw UsageError(formatted(
            "{}; leave out --constructor-args",
            query["clone"] ? "a clone has no constructor" : "--init-code-hash must cover the arguments"));
    }
    if (query["clone"]) return keccak256(clone_init_code(*query.read("clone", read_eth_address)));
    return *query.read("init-code-hash", read_hash);
}

Hash256 read_proxy_code_hash(const SearchQuery& query, const EthAddress& deployer) {
    const Hash256 hash = query.read("proxy-code-hash", read_hash).value_or(kUsualProxyCodeHash);
    const Factory* known = factory_at(deployer);
    if (hash != kUsualProxyCodeHash && known != nullptr && !is_plain(*known)) {
        throw UsageError(formatted(
            "{} has another proxy; leave out --proxy-code-hash, or give your own factory with --deployer",
            known->title));
    }
    return hash;
}

void check_caller(const Deployment& deployment, bool is_search) {
    const Factory& factory = *deployment.factory;
    if (factory.recipe.needs_caller() && deployment.caller.value_or(EthAddress{}) == EthAddress{}) {
        throw UsageError(formatted(
            "{} hashes the salt with its sender, so the address depends on who calls it; give that account "
            "or contract with --caller ADDRESS",
            factory.title));
    }
    if (!is_plain(factory) && deployment.caller == deployment.deployer) {
        throw UsageError(
            formatted("{} is never its own sender; give --caller the account or contract that calls it",
                      factory.title));
    }
    const bool is_createx = factory.recipe.start == SaltRecipe::Start::createx_guard;
    if (is_search && is_createx && deployment.is_create3 && !deployment.caller) {
        throw UsageError(formatted(
            "with a CREATE3 salt that has no caller, anyone can put any code at its address; give the sender "
            "with --caller ADDRESS, or --caller {} if anyone may deploy there",
            eip55_text({})));
    }
}

}  // namespace

Deployment read_deployment(const SearchQuery& query) {
    const std::optional<std::uint64_t> chain_id = query.read("chain-id", read_chain_id);
    if (query.kind == SearchKind::safe) return read_safe_deployment(query, chain_id);

    Deployment deployment = read_deployer(query);
    if (chain_id && !deployment.factory->recipe.hashes(SaltRecipe::Part::chain_id)) {
        throw UsageError(formatted("{} binds no salt to a chain; leave out --chain-id, or use --createx",
                                   deployment.factory->title));
    }
    deployment.chain_id = chain_id;
    deployment.is_create3 = query.kind == SearchKind::create3;
    deployment.init_code_hash =
        deployment.is_create3 ? read_proxy_code_hash(query, deployment.deployer) : read_code_hash(query);
    deployment.caller = query.read("caller", read_eth_address);
    check_caller(deployment, !query["salt"]);
    return deployment;
}

}  // namespace ccminer

// The short options on whose meaning cudaminer and ccminer 2.3 disagree, and those of their options that have
// no effect here.
#include <bit>

#include "cli/options/option.h"
#include "cli/options/settings_builder.h"
#include "cli/options/values.h"

namespace ccminer {
namespace {

using Text = std::string_view;

/// A short option, and the long option that it stands for in each of the two old miners.
struct Clash {
    char letter;
    Text in_cudaminer;
    Text in_ccminer;
    bool (*looks_like_cudaminer)(Text value);
};

bool is_list_of_flags(Text text) {
    return std::ranges::all_of(split(text, ','), [](Text item) { return item == "0" || item == "1"; });
}

bool is_batch_size(Text text) {
    if (text.find_first_of(".:") != Text::npos) return false;
    return text.find(',') != Text::npos || std::has_single_bit(parse_unsigned(text).value_or(0));
}

constexpr Clash kClashOfI{'i', "interactive", "intensity", is_list_of_flags};
constexpr Clash kClashOfB{'b', "batchsize", "api-bind", is_batch_size};
constexpr Clash kClashOfM{'m', "single-memory", "diff-multiplier", is_list_of_flags};

template <const Clash& Letter>
void resolve_clash(SettingsBuilder& builder, Text value) {
    const bool value_decides = builder.personality == Personality::either;
    const bool cudaminer =
        value_decides ? Letter.looks_like_cudaminer(value) : builder.personality == Personality::cudaminer;
    const Option& meant = *find_option(cudaminer ? Letter.in_cudaminer : Letter.in_ccminer);
    std::string place = formatted("-{}", Letter.letter);
    if (value_decides && meant.apply != nullptr) {
        builder.note(log::Level::info, formatted("{} {} is read as {}'s --{}", place, value,
                                                 cudaminer ? "cudaminer" : "ccminer", meant.name));
    }
    if (meant.apply == nullptr) place += formatted(" (--{})", meant.name);
    builder.apply({&meant, std::string(value), place});
}

void add_card_setting(SettingsBuilder& builder, Text option, Text nvidia_smi_flag, Text text) {
    CardSetting setting{std::string(option), std::string(nvidia_smi_flag), {}};
    // ccminer 2.3 also accepts a unit, as in 150W, which is dropped here. A percent sign is kept, since such
    // a figure is not in watts.
    for (const Text item : split(text, ',')) {
        const Text number = trim(item).substr(0, trim(item).find_first_not_of("+-.0123456789%"));
        setting.values.emplace_back(number);
    }
    builder.devices.card_settings.push_back(std::move(setting));
}

constexpr Option kClashingOptions[] = {
    {"", 'i', "LIST", "--interactive if every item is 0 or 1, otherwise --intensity.",
     resolve_clash<kClashOfI>},
    {"", 'b', "VALUE", "--batchsize for a power of two or a list, otherwise --api-bind.",
     resolve_clash<kClashOfB>},
    {"", 'm', "VALUE", "--single-memory if every item is 0 or 1, otherwise --diff-multiplier.",
     resolve_clash<kClashOfM>},
};

constexpr Text kNoDiscovery = "There is no discovery by multicast.";

constexpr Option kIneffectiveOptions[] = {
    {"hash-parallel", 'H', "N", "PBKDF2 always runs on the device.", nullptr},
    {"single-memory", 0, "LIST", "The scratchpad is always one allocation.", nullptr},
    {"cuda-schedule", 0, "N", "The host always sleeps while it waits for a GPU.", nullptr},
    {"gpu-clock", 0, "LIST", "Not applied; prints the nvidia-smi command that locks the clock.",
     [](SettingsBuilder& builder, Text text) { add_card_setting(builder, "--gpu-clock", "-lgc", text); }},
    {"mem-clock", 0, "LIST", "Not applied; prints the nvidia-smi command that locks the memory clock.",
     [](SettingsBuilder& builder, Text text) { add_card_setting(builder, "--mem-clock", "-lmc", text); }},
    {"plimit", 0, "LIST", "Not applied; prints the nvidia-smi command that sets the power limit.",
     [](SettingsBuilder& builder, Text text) { add_card_setting(builder, "--plimit", "-pl", text); }},
    {"pstate", 0, "LIST", "Not applied; nvidia-smi -lgc MHZ holds a card at a clock.", nullptr},
    {"led", 0, "LIST", "Not applied; nvidia-smi cannot set it either.", nullptr},
    {"keep-clocks", 0, "", "No clock is ever changed.", nullptr},
    {"api-mcast", 0, "", kNoDiscovery, nullptr},
    {"api-mcast-addr", 0, "IP", kNoDiscovery, nullptr},
    {"api-mcast-code", 0, "TEXT", kNoDiscovery, nullptr},
    {"api-mcast-port", 0, "PORT", kNoDiscovery, nullptr},
    {"api-mcast-des", 0, "TEXT", kNoDiscovery, nullptr},
};

}  // namespace

OptionSection clashing_options() {
    return {"Letters with two meanings", kClashingOptions};
}

OptionSection ineffective_options() {
    return {"Accepted without effect", kIneffectiveOptions};
}

}  // namespace ccminer

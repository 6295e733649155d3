#include "cli/options/option.h"

#include "util/text.h"

namespace ccminer {

std::vector<OptionSection> option_table() {
    return {general_options(),    command_options(),  pool_options(),       connection_options(),
            solo_options(),       device_options(),   limit_options(),      log_options(),
            monitoring_options(), clashing_options(), ineffective_options()};
}

std::vector<const Option*> all_options(const std::vector<OptionSection>& sections) {
    std::vector<const Option*> options;
    for (const OptionSection& section : sections) {
        for (const Option& option : section.options) options.push_back(&option);
    }
    return options;
}

const Option* find_option(std::string_view name) {
    for (const Option* option : all_options()) {
        if (!name.empty() && option->name == name) return option;
    }
    return nullptr;
}

std::string_view nearest_option(std::string_view word, const std::vector<const Option*>& rows) {
    std::vector<std::string_view> names;
    for (const Option* option : rows) {
        if (!option->name.empty()) names.push_back(option->name);
    }
    return nearest_word(word, names).value_or("");
}

}  // namespace ccminer

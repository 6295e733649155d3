#include "monitor/port4068/access_list.h"

#include <cctype>

#include "monitor/port4068/commands.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr char kReaders = 'R';
constexpr char kWriters = 'W';

std::vector<std::string_view> list_items(std::string_view list) {
    std::vector<std::string_view> items;
    for (const std::string_view item : split(list, ',')) {
        if (!trim(item).empty()) items.push_back(trim(item));
    }
    return items;
}

/// Returns the letter in front of "G:...", in upper case, or std::nullopt if the text has another form.
std::optional<char> group_letter(std::string_view text) {
    if (text.size() < 2 || text[1] != ':' || std::isalpha(static_cast<unsigned char>(text[0])) == 0)
        return std::nullopt;
    return static_cast<char>(std::toupper(text[0]));
}

/// In front of a prefix length, an IPv4 address may omit its last parts, as in "0/0" and "192.168/16".
std::optional<IpAddress> network_address(std::string_view text, bool may_be_shortened) {
    std::optional<IpAddress> address = IpAddress::parse(text);
    std::string longer(text);
    for (int i = 0; i < 3 && may_be_shortened && !address; ++i) address = IpAddress::parse(longer += ".0");
    return address;
}

bool is_control_command(std::string_view command) {
    return find_rig_command(command)->is_control;
}

}  // namespace

AccessList::AccessList(const RigApiSettings& settings) {
    for (const RigCommand& command : rig_commands()) {
        groups_[kWriters].insert(command.name);
        if (!command.is_control) groups_[kReaders].insert(command.name);
    }
    for (const std::string_view item : list_items(settings.groups)) define_group(item);
    for (const std::string_view item : list_items(settings.allow)) entries_.push_back(read_entry(item));
    others_may_read_ = settings.remote || entries_.empty();
    apply_control_switch(settings.control);
}

const AccessList::Commands* AccessList::commands_for(const IpAddress& client) const {
    for (const Entry& entry : entries_) {
        if (client.has_same_prefix(entry.network, entry.bits)) return &groups_.at(entry.group);
    }
    return others_may_read_ ? &groups_.at(kReaders) : nullptr;
}

bool AccessList::has_entry_for_everyone() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.bits == 0; });
}

void AccessList::define_group(std::string_view text) {
    const std::optional<char> letter = group_letter(text);
    if (!letter || groups_.contains(*letter)) {
        throw UsageError(
            formatted("--api-groups: '{}' must start with a new letter other than R and W, as in "
                      "P:switchpool:summary",
                      printable(text)));
    }
    Commands& commands = groups_[*letter];
    for (const std::string_view name : split(text.substr(2), ':')) {
        if (name == "*") {
            commands.insert(groups_[kReaders].begin(), groups_[kReaders].end());
        } else if (const RigCommand* command = find_rig_command(to_lower(name))) {
            commands.insert(command->name);
        } else {
            const std::vector<std::string> known(groups_[kWriters].begin(), groups_[kWriters].end());
            throw UsageError(formatted("--api-groups: '{}' is no command; use * or {}", printable(name),
                                       join(known, ", ")));
        }
    }
}

AccessList::Entry AccessList::read_entry(std::string_view text) const {
    const std::vector<std::string_view> parts = split(text, '/');
    // "a::1" is an IPv6 address, and does not name group A.
    const std::optional<char> letter = IpAddress::parse(parts[0]) ? std::nullopt : group_letter(parts[0]);
    if (letter && !groups_.contains(*letter)) {
        throw UsageError(formatted(
            "--api-allow: there is no group {}; use R or W, or define it with --api-groups", *letter));
    }
    const std::optional<IpAddress> network =
        network_address(parts[0].substr(letter ? 2 : 0), parts.size() == 2);
    const unsigned max_bits = network && network->is_v4() ? 32 : 128;
    const std::optional<std::uint64_t> bits = parts.size() == 1 ? max_bits : parse_unsigned(parts[1]);
    if (!network || !bits || *bits > max_bits || parts.size() > 2) {
        throw UsageError(
            formatted("--api-allow: '{}' is no address or network; write it as W:127.0.0.1 or 192.168.1.0/24",
                      printable(text)));
    }
    return {*network, *bits == 0 ? 0 : static_cast<unsigned>(*bits) + 128 - max_bits,
            letter.value_or(kReaders)};
}

void AccessList::apply_control_switch(bool is_enabled) {
    if (!is_enabled) {
        for (auto& group : groups_) std::erase_if(group.second, is_control_command);
        return;
    }
    const auto may_control = [&](const Entry& entry) {
        return std::ranges::any_of(groups_[entry.group], is_control_command);
    };
    if (std::ranges::none_of(entries_, may_control)) {
        throw UsageError("--api-control needs a client that may use it, as in --api-allow W:127.0.0.1");
    }
}

void RigApiSettings::check() const {
    [[maybe_unused]] const AccessList checked(*this);
}

}  // namespace ccminer

// Who may use which command of the 4068 protocol: --api-allow, --api-groups, --api-remote, --api-control.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "monitor/ip_address.h"
#include "monitor/listener.h"

namespace ccminer {

class AccessList {
public:
    using Commands = std::set<std::string_view>;

    /// Throws UsageError.
    explicit AccessList(const RigApiSettings& settings);

    /// What the first entry that covers the client grants it. Null if it may not connect.
    [[nodiscard]] const Commands* commands_for(const IpAddress& client) const;
    /// Whether an entry is 0/0.
    [[nodiscard]] bool names_everyone() const;

private:
    struct Entry {
        IpAddress network;
        unsigned bits = 0;
        char group = 'R';
    };

    void define_group(std::string_view text);
    [[nodiscard]] Entry read_entry(std::string_view text) const;
    void resolve_control(bool is_enabled);

    std::map<char, Commands> groups_;
    std::vector<Entry> entries_;
    bool others_may_read_;
};

}  // namespace ccminer

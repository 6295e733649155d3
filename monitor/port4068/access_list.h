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

    /// Throws UsageError in the cases that RigApiSettings::check() lists.
    explicit AccessList(const RigApiSettings& settings);

    /// Returns the commands that the client may use, or null if it may not connect. The first entry that
    /// covers its address decides.
    [[nodiscard]] const Commands* commands_for(const IpAddress& client) const;
    /// Whether one of the entries is 0/0.
    [[nodiscard]] bool has_entry_for_everyone() const;

private:
    struct Entry {
        IpAddress network;
        unsigned bits = 0;
        char group = 'R';
    };

    void define_group(std::string_view text);
    [[nodiscard]] Entry read_entry(std::string_view text) const;
    void apply_control_switch(bool is_enabled);

    std::map<char, Commands> groups_;
    std::vector<Entry> entries_;
    bool others_may_read_;
};

}  // namespace ccminer

// Solved blocks on disk, from the moment they are found until a node has taken them.
#pragma once

#include "net/node/job.h"

namespace ccminer {

/// A file is named HOST_PORT_LABEL.METHOD and holds the hex for that method, so it can be sent by hand.
class BlockJournal {
public:
    struct Entry {
        std::string path;
        Submission submission;
    };

    /// The blocks for the context's node.
    explicit BlockJournal(const PoolContext& context);

    /// Returns the path once the data is on disk: in the block directory, or else in the one for temporary
    /// files. Empty if neither can be written.
    [[nodiscard]] std::string write(const Submission& block, std::string_view label) const;
    /// The blocks that an earlier run could not deliver.
    [[nodiscard]] std::vector<Entry> leftovers() const;

    static void remove(const std::string& path);
    /// Keeps the file but ends its delivery. Returns its new path.
    [[nodiscard]] static std::string mark_rejected(const std::string& path);

private:
    std::string directory_;
    std::string prefix_;
};

}  // namespace ccminer

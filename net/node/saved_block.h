// A solved block and its file, from the moment it is found until a node has judged it. Several nodes may be
// sent it at once.
//
// The file is named HOST_PORT_HEIGHT_DIGEST.METHOD. It holds that call's parameters, one to a line, so it can
// be sent by hand. While it is written its name has six more characters after a dot, and it is whole once it
// ends in a line break. The process that is sending a block holds a lock on its file.
#pragma once

#include <atomic>

#include "net/node/submission.h"
#include "util/expendable_thread.h"

namespace ccminer {

/// Thread-safe. If it is destroyed without a verdict, it tells the user where the block is.
class SavedBlock {
public:
    /// Starts to write the file, on a thread of its own: to the block directory, or else to the one for
    /// temporary files.
    SavedBlock(Submission submission, const Share& share, const PoolContext& origin);
    SavedBlock(const SavedBlock&) = delete;
    SavedBlock& operator=(const SavedBlock&) = delete;
    ~SavedBlock();

    /// The whole blocks in both folders that no running miner holds. The log names every other block's file.
    [[nodiscard]] static std::vector<std::shared_ptr<SavedBlock>> left_by_earlier_runs(
        const NetworkSettings& network);

    [[nodiscard]] const Submission& submission() const { return submission_; }
    [[nodiscard]] const Hash256& digest() const { return digest_; }
    /// std::nullopt for a block that an earlier run left.
    [[nodiscard]] const std::optional<Share>& share() const { return share_; }
    /// Whether the file's name spells that host and port, or only that port.
    [[nodiscard]] bool is_for(const Url& node) const;
    [[nodiscard]] bool is_for_port_of(const Url& node) const;

    /// The path, once a kill can no longer lose the block. Empty if that has failed, or not happened in time.
    std::string await_path(Seconds longest) const;
    /// Puts the block in the log, once, unless it is in a file.
    void log_unless_saved();

    /// Returns true to the first caller only, since the share gets one verdict however many nodes answer.
    [[nodiscard]] bool claim_verdict() { return !has_verdict_.exchange(true); }
    /// Whether one of the next two has been called.
    [[nodiscard]] bool is_settled() const;
    /// Only the first call of these counts. One deletes the file, and the other renames it to PATH.rejected.
    void note_accepted();
    void note_refused(std::string_view reason);

private:
    struct File;

    SavedBlock(Submission submission, std::shared_ptr<File> file);
    [[nodiscard]] static std::shared_ptr<SavedBlock> take_over(const std::string& path,
                                                               bool is_folder_shared);

    Submission submission_;
    std::string name_;
    Hash256 digest_{};
    std::optional<Share> share_;
    std::atomic<bool> has_verdict_ = false;
    std::shared_ptr<File> file_;  ///< shared with the writer, which a dead disk may hold for ever
    std::optional<ExpendableThread> writer_;
};

}  // namespace ccminer

// A solved block and its file, from the moment it is found until a node has judged it. It may be on its way
// to several nodes at once.
//
// The file is named HOST_PORT_HEIGHT_DIGEST.METHOD. It holds the parameters of that RPC method, one to a
// line, so it can also be sent by hand. While it is being written it is a "draft", whose name ends in a dot
// and six more characters. A draft is complete if it ends in a line break. The process that is sending a
// block holds a lock on its file.
#pragma once

#include <atomic>

#include "net/node/submission.h"
#include "util/expendable_thread.h"

namespace ccminer {

/// Thread-safe. If it is destroyed without a verdict, it tells the user where the block is.
class SavedBlock {
public:
    /// Starts a thread that writes the file to the block directory, or to the temporary folder if that fails.
    SavedBlock(Submission submission, const Share& share, const PoolContext& origin);
    SavedBlock(const SavedBlock&) = delete;
    SavedBlock& operator=(const SavedBlock&) = delete;
    ~SavedBlock();

    /// Returns the complete blocks in both folders, except those that a running miner holds. Every block file
    /// that is left out is named in the log.
    [[nodiscard]] static std::vector<std::shared_ptr<SavedBlock>> left_by_earlier_runs(
        const NetworkSettings& network);

    [[nodiscard]] const Submission& submission() const { return submission_; }
    [[nodiscard]] const Hash256& digest() const { return digest_; }
    /// Returns the share that solved the block, or std::nullopt for a block that an earlier run left.
    [[nodiscard]] const std::optional<Share>& share() const { return share_; }
    /// Whether the file's name has the node's host and port.
    [[nodiscard]] bool is_for(const Url& node) const;
    /// Whether the file's name has the node's port, whatever its host.
    [[nodiscard]] bool is_for_port_of(const Url& node) const;

    /// Waits until the file is written, and returns its path. The result is empty if writing has failed, or
    /// has not finished within `longest`.
    std::string await_path(Seconds longest) const;
    /// Writes the whole block to the log if it is in no file. It does so at most once.
    void log_unless_saved();

    /// Returns true to the first caller only, since the share gets one verdict however many nodes answer.
    [[nodiscard]] bool claim_verdict() { return !has_verdict_.exchange(true); }
    /// Whether note_accepted() or note_refused() has been called.
    [[nodiscard]] bool is_settled() const;
    /// note_accepted() deletes the file, and note_refused() renames it to PATH.rejected. Only the first call
    /// of either has an effect.
    void note_accepted();
    void note_refused(std::string_view reason);

private:
    struct File;

    SavedBlock(Submission submission, std::shared_ptr<File> file);
    /// Locks and reads a file of an earlier run. Returns null for anything but a plain file, and for another
    /// user's file in a public folder. Throws std::runtime_error if the block cannot be sent.
    [[nodiscard]] static std::shared_ptr<SavedBlock> take_over(const std::string& path,
                                                               bool is_public_folder);

    Submission submission_;
    std::string name_;
    Hash256 digest_{};
    std::optional<Share> share_;
    std::atomic<bool> has_verdict_ = false;
    /// The writer's thread owns this too, because a dead disk may block that thread for ever.
    std::shared_ptr<File> file_;
    std::optional<ExpendableThread> writer_;
};

}  // namespace ccminer

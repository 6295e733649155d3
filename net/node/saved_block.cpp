#include "net/node/saved_block.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "net/fields.h"
#include "net/limits.h"
#include "util/descriptor.h"
#include "util/files.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftEnding = ".XXXXXX";

std::string block_folder(const NetworkSettings& network) {
    if (!network.block_directory.empty()) return network.block_directory;
    return state_directory().value_or(".local/state/ccminer") + "/blocks";
}

std::string temporary_folder() {
    const char* given = secure_getenv("TMPDIR");
    return given != nullptr && *given != '\0' ? given : "/tmp";
}

std::string last_system_error() {
    return std::generic_category().message(errno);
}

/// The parts of a block's file name.
struct BlockName {
    std::string stem;
    std::string method;
    bool is_draft;
};

std::optional<BlockName> read_block_name(const std::string& name) {
    for (const std::string method : {"submitblock", "getwork"}) {
        const std::size_t dot = name.rfind('.' + method);
        if (dot == std::string::npos) continue;
        const std::string rest = name.substr(dot + 1 + method.size());
        const bool is_draft = rest.size() == kDraftEnding.size() && rest[0] == '.';
        if (rest.empty() || is_draft) return BlockName{name.substr(0, dot), method, is_draft};
    }
    return std::nullopt;
}

/// Returns std::nullopt if the file was cut short.
std::optional<Submission> read_block_file(const BlockName& name, std::string_view content) {
    const std::vector<std::string_view> lines = split(content, '\n');
    const std::string_view hex = trim(lines[0]);
    if ((name.is_draft && lines.size() == 1) || hex.size() < 2 * kBitcoinLayout.size() || !from_hex(hex))
        return std::nullopt;
    Submission submission{name.method, std::string(hex), ""};
    if (lines.size() > 2 && !trim(lines[1]).empty())
        submission.work_id = read_json(lines[1])["workid"].dump();
    return submission;
}

}  // namespace

struct SavedBlock::File {
    enum class Outcome { undecided, accepted, refused };

    void write(const std::vector<std::string>& folders, const std::string& name, std::string_view content);
    [[nodiscard]] bool write_in(const std::string& folder, const std::string& name, std::string_view content);
    void decide(Outcome verdict, std::string_view cause);
    /// Deletes the file of an accepted block, or renames that of a refused one. The verdict may come before
    /// the file is written, so both sides call this, with the mutex held.
    void apply_outcome();

    std::mutex mutex;
    std::condition_variable changed;
    bool is_writing = false;
    std::string path;
    FileDescriptor descriptor;  ///< holds the lock
    Outcome outcome = Outcome::undecided;
    std::string reason;  ///< why the block was refused
    bool is_logged = false;
};

void SavedBlock::File::write(const std::vector<std::string>& folders, const std::string& name,
                             std::string_view content) {
    for (const std::string& folder : folders) {
        if (write_in(folder, name, content)) return;
    }
    const std::lock_guard lock(mutex);
    is_writing = false;
    changed.notify_all();
}

bool SavedBlock::File::write_in(const std::string& folder, const std::string& name,
                                std::string_view content) {
    std::error_code ignored;  // If this fails, so does mkostemp, whose error is logged.
    fs::create_directories(folder, ignored);
    const std::string whole = formatted("{}/{}", folder, name);
    std::string draft = formatted("{}{}", whole, kDraftEnding);
    FileDescriptor file(mkostemp(draft.data(), O_CLOEXEC));
    if (file.is_open()) flock(file.get(), LOCK_EX);
    if (!file.is_open() || !write_fully(file.get(), content)) {
        log::warning("Cannot save the solved block in {}: {}; name a writable --block-dir", folder,
                     last_system_error());
        if (file.is_open()) unlink(draft.c_str());
        return false;
    }
    const bool is_renamed = rename(draft.c_str(), whole.c_str()) == 0;
    const FileDescriptor unlocked(open((is_renamed ? whole : draft).c_str(), O_RDONLY | O_CLOEXEC));
    {
        const std::lock_guard lock(mutex);
        path = is_renamed ? whole : draft;
        descriptor = std::move(file);
        is_writing = false;
        changed.notify_all();
        apply_outcome();
    }
    // The block is safe from a kill already. Syncing protects it from a power cut too, and sending does not
    // wait for that.
    fsync(unlocked.get());
    fsync(FileDescriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
    return true;
}

void SavedBlock::File::decide(Outcome verdict, std::string_view cause) {
    const std::lock_guard lock(mutex);
    if (outcome != Outcome::undecided) return;
    outcome = verdict;
    reason = cause;
    if (!path.empty()) apply_outcome();
}

void SavedBlock::File::apply_outcome() {
    if (outcome == Outcome::accepted) unlink(path.c_str());
    if (outcome != Outcome::refused) return;
    const std::string kept = path + ".rejected";
    log::warning("The node did not take the block ({}); it is kept in {}", reason,
                 rename(path.c_str(), kept.c_str()) == 0 ? kept : path);
}

SavedBlock::SavedBlock(Submission submission, const Share& share, const PoolContext& origin)
    : submission_(std::move(submission)),
      name_(formatted("{}_{}_{}_{}.{}", origin.settings.url.host, origin.settings.url.port, share.job->height,
                      reversed_hex(share.digest), submission_.method)),
      digest_(share.digest),
      share_(share),
      file_(std::make_shared<File>()) {
    std::string content = submission_.hex + '\n';
    if (!submission_.work_id.empty()) content += formatted("{{\"workid\":{}}}\n", submission_.work_id);
    file_->is_writing = true;
    const auto write =
        [file = file_, folders = std::vector{block_folder(*origin.network), temporary_folder()}, name = name_,
         content = std::move(content)](const std::stop_token&) { file->write(folders, name, content); };
    try {
        writer_.emplace(write);
    } catch (const std::system_error&) {
        write({});  // No thread could be started, so this one writes the file.
    }
}

SavedBlock::SavedBlock(Submission submission, std::shared_ptr<File> file)
    : submission_(std::move(submission)), name_(fs::path(file->path).filename()), file_(std::move(file)) {
    const std::string stem = read_block_name(name_).value_or(BlockName{}).stem;
    const Bytes digest = from_hex(stem.substr(stem.rfind('_') + 1)).value_or(Bytes());
    if (digest.size() == digest_.size()) std::ranges::reverse_copy(digest, digest_.begin());
}

SavedBlock::~SavedBlock() {
    const std::string path = await_path(limits::kLinger);
    {
        const std::lock_guard lock(file_->mutex);
        file_->descriptor = FileDescriptor();
        if (file_->outcome != File::Outcome::undecided) return;
    }
    log_unless_saved();
    if (path.empty()) return;
    log::error(
        "A solved block was not delivered. It is saved in {}: give that to the node's {}, or start the miner "
        "on that node again",
        path, submission_.method);
}

std::vector<std::shared_ptr<SavedBlock>> SavedBlock::left_by_earlier_runs(const NetworkSettings& network) {
    std::vector<std::shared_ptr<SavedBlock>> blocks;
    const std::string own_folder = block_folder(network);
    for (const std::string& folder : std::set{own_folder, temporary_folder()}) {
        std::error_code error;
        for (fs::directory_iterator file(folder, error); !error && file != fs::end(file);
             file.increment(error)) {
            if (!read_block_name(file->path().filename())) continue;
            try {
                if (auto block = take_over(file->path(), folder != own_folder))
                    blocks.push_back(std::move(block));
            } catch (const std::runtime_error& fault) {
                log::warning("The saved block {} is not sent: {}", file->path().string(), fault.what());
            }
        }
        if (error == std::errc::permission_denied)
            log::warning("Cannot look for saved blocks in {}: {}", folder, error.message());
    }
    return blocks;
}

std::shared_ptr<SavedBlock> SavedBlock::take_over(const std::string& path, bool is_public_folder) {
    struct stat facts {};
    const bool is_plain_file = stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode);
    if (!is_plain_file || (is_public_folder && facts.st_uid != geteuid())) return nullptr;

    auto file = std::make_shared<File>();
    file->path = path;
    file->descriptor = FileDescriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (flock(file->descriptor.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw PoolError("another miner is sending it");
    std::optional<Submission> submission =
        read_block_file(read_block_name(fs::path(path).filename()).value_or(BlockName{}),
                        read_file(path, limits::kReplyBytes));
    if (!submission) throw PoolError("it is not whole, so it can be deleted");
    return std::shared_ptr<SavedBlock>(new SavedBlock(std::move(*submission), std::move(file)));
}

bool SavedBlock::is_for(const Url& node) const {
    return name_.starts_with(formatted("{}_{}_", node.host, node.port));
}

bool SavedBlock::is_for_port_of(const Url& node) const {
    const std::vector<std::string_view> parts = split(name_, '_');
    return parts.size() >= 4 && parts[parts.size() - 3] == std::to_string(node.port);
}

std::string SavedBlock::await_path(Seconds longest) const {
    std::unique_lock lock(file_->mutex);
    file_->changed.wait_for(lock, longest, [this] { return !file_->is_writing; });
    return file_->path;
}

void SavedBlock::log_unless_saved() {
    constexpr std::size_t kDigitsPerLine = 512;
    const std::lock_guard lock(file_->mutex);
    if (!file_->path.empty() || std::exchange(file_->is_logged, true)) return;
    const auto& [method, hex, work_id] = submission_;
    log::error("A solved block was neither delivered nor saved. Join these lines for the node's {}:", method);
    for (std::size_t at = 0; at < hex.size(); at += kDigitsPerLine)
        log::error("{}", hex.substr(at, kDigitsPerLine));
    if (!work_id.empty()) log::error("Its workid is {}", work_id);
}

bool SavedBlock::is_settled() const {
    const std::lock_guard lock(file_->mutex);
    return file_->outcome != File::Outcome::undecided;
}

void SavedBlock::note_accepted() {
    file_->decide(File::Outcome::accepted, "");
}

void SavedBlock::note_refused(std::string_view reason) {
    file_->decide(File::Outcome::refused, reason);
}

}  // namespace ccminer

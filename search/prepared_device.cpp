#include "search/search.h"

namespace ccminer {
namespace {

class PreparedBackend final : public Backend {
public:
    explicit PreparedBackend(std::shared_ptr<Backend> backend) : backend_(std::move(backend)) {}

    BackendSetup prepare(const Pow&, const std::stop_token&) override { return {}; }
    void scan(TaskFeed& feed) override { backend_->scan(feed); }
    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) override {
        return backend_->hash(headers, stop);
    }

private:
    std::shared_ptr<Backend> backend_;
};

}  // namespace

Device prepared_device(std::string label, std::shared_ptr<Backend> backend) {
    Device device;
    device.facts.label = std::move(label);
    device.make_backend = [shared = std::move(backend)] { return std::make_unique<PreparedBackend>(shared); };
    return device;
}

}  // namespace ccminer

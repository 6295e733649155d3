// KernelInterface is the only way to a hash's kernels. A subclass that counts its calls shows it.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "gpu/gpu.h"
#include "kernels/kernel_interface.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "tests/support/scratch_folder.h"

namespace ccminer {

/// kernels/registry.cpp's make_kernel, as emulated_backend.cpp renames it.
std::unique_ptr<KernelInterface> make_real_kernel(const KernelTraits& traits);

namespace test {
namespace {

struct Calls {
    std::map<std::string, unsigned> of_method;
    std::uint64_t launches = 0;  ///< the launches that the card saw during those calls
};

/// While this is set, every kernel that the back end makes is a CountingKernel.
Calls* counted_calls = nullptr;

/// Passes each call on to the letter's real class.
class CountingKernel final : public KernelInterface {
public:
    explicit CountingKernel(const KernelTraits& traits)
        : KernelInterface(traits), real_(make_real_kernel(traits)) {}

    void set_scratchbuf_constants(const Pow& pow, std::uint32_t gap, void* memory,
                                  const HostPart& host) override {
        count(__func__)->set_scratchbuf_constants(pow, gap, memory, host);
    }
    void run_kernel(const Launch& launch, const RomixSlice& slice) override {
        count(__func__)->run_kernel(launch, slice);
    }
    bool bindtexture_1D(void* memory, std::uint64_t bytes) override {
        return count(__func__)->bindtexture_1D(memory, bytes);
    }
    bool bindtexture_2D(void* memory, std::uint64_t bytes) override {
        return count(__func__)->bindtexture_2D(memory, bytes);
    }
    void unbindtexture_1D() override { count(__func__)->unbindtexture_1D(); }
    void unbindtexture_2D() override { count(__func__)->unbindtexture_2D(); }
    void prepare_keccak256(const KeccakJob& job) override { count(__func__)->prepare_keccak256(job); }
    void do_keccak256(const Launch& launch, NonceRange nonces, const HitLists& lists) override {
        count(__func__)->do_keccak256(launch, nonces, lists);
    }
    void prepare_blake256(const BlakeJob& job) override { count(__func__)->prepare_blake256(job); }
    void do_blake256(const Launch& launch, NonceRange nonces, const HitLists& lists) override {
        count(__func__)->do_blake256(launch, nonces, lists);
    }
    void hash_messages(MessageHash hash, const MessageArgs& batch, cudaStream_t stream) override {
        count(__func__)->hash_messages(hash, batch, stream);
    }

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return real_->romix_entry(needs);
    }
    [[nodiscard]] KernelFit inspect_keccak256(unsigned warps) const override {
        return real_->inspect_keccak256(warps);
    }
    [[nodiscard]] KernelFit inspect_blake256(int rounds, unsigned warps) const override {
        return real_->inspect_blake256(rounds, warps);
    }

private:
    /// Lives as long as one call, and counts the launches during it.
    struct Call {
        KernelInterface* real;
        std::uint64_t launches_before = emulation::card().launches;

        ~Call() { counted_calls->launches += emulation::card().launches - launches_before; }
        KernelInterface* operator->() const { return real; }
    };

    Call count(const char* method) {
        ++counted_calls->of_method[method];
        return {real_.get()};
    }

    std::unique_ptr<KernelInterface> real_;
};

class CountedCalls : public testing::Test {
protected:
    using Methods = std::set<std::string>;

    CountedCalls() {
        emulation::card() = {};
        counted_calls = &calls;
        setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    }
    ~CountedCalls() override { counted_calls = nullptr; }

    static GpuInfo gpu() { return find_gpus().gpus.at(0); }

    static GpuOptions given(std::string_view launch, TextureMode texture = TextureMode::off) {
        GpuOptions options;
        options.launch = parse_launch_list(launch).front();
        options.texture = texture;
        options.hashes_per_launch = 64;  // This spares each back end its warm-up.
        return options;
    }

    /// Returns the methods that were called since the last time, and starts counting afresh.
    Methods take_methods() {
        Methods methods;
        for (const auto& [method, count] : calls.of_method) methods.insert(method);
        calls = {};
        emulation::card().launches = 0;
        return methods;
    }

    /// Scans as mining, a search and a benchmark all do.
    static void expect_right_hits(Backend& backend, const Pow& pow) {
        const Header header = known_answer(pow.function).header;
        const Target target = Target::from_expected_hashes(3);
        EXPECT_EQ(scan_range(backend, header, target, {5, 20}), reference_scan(pow, header, target, {5, 20}));
    }

    Calls calls;
    ScratchFolder cache;
};

TEST_F(CountedCalls, EachFilterFunctionScansThroughItsPairOfMethods) {
    for (const PowFunction& function : pow_functions()) {
        if (function.family != Family::filter) continue;
        const std::string hash = function.name.starts_with("blake") ? "blake256" : "keccak256";
        for (const std::string_view launch : {"F1x1", "K1x1", "T1x1", "V1x1", "A1x1", "H1x1"}) {
            const auto backend = make_gpu_backend(gpu(), given(launch));
            backend->prepare({function.id}, {});
            take_methods();
            expect_right_hits(*backend, {function.id});
            // The one other launch tells the host how many hits there are.
            EXPECT_EQ(emulation::card().launches, calls.launches + 1);
            EXPECT_EQ(take_methods(), (Methods{"prepare_" + hash, "do_" + hash}))
                << function.name << ' ' << launch;
        }
    }
}

TEST_F(CountedCalls, ScryptGoesThroughTheScratchpadAndTextureMethods) {
    const Pow pow{HashFunction::scrypt_jane, 8};
    for (const TextureMode texture : {TextureMode::linear, TextureMode::pitched}) {
        const std::string bind = texture == TextureMode::linear ? "bindtexture_1D" : "bindtexture_2D";
        auto backend = make_gpu_backend(gpu(), given("K1x1", texture));
        backend->prepare(pow, {});
        EXPECT_TRUE(take_methods().contains(bind));
        expect_right_hits(*backend, pow);
        // The other three launches are the same for every letter: PBKDF2 before and after, and the count of
        // hits.
        EXPECT_EQ(emulation::card().launches, calls.launches + 3);
        EXPECT_EQ(take_methods(), (Methods{"set_scratchbuf_constants", "run_kernel"}));
        backend.reset();
        EXPECT_EQ(take_methods(), Methods{"un" + bind});
    }
}

TEST_F(CountedCalls, AutotuneAndTheSelfTestUseThemToo) {
    GpuOptions open = given("a");
    open.hashes_per_launch.reset();
    EXPECT_FALSE(autotune_gpu(gpu(), open, {HashFunction::blake256_8}, false, {}).empty());
    EXPECT_TRUE(take_methods().contains("do_blake256"));

    const auto expect_passed = [](const SelfTestResult& result) { EXPECT_EQ(result.failure, ""); };
    self_test_gpu(gpu(), given("K1x1"), {}, expect_passed, {});
    EXPECT_EQ(take_methods(),
              (Methods{"set_scratchbuf_constants", "run_kernel", "bindtexture_1D", "bindtexture_2D",
                       "unbindtexture_1D", "unbindtexture_2D", "prepare_keccak256", "do_keccak256",
                       "prepare_blake256", "do_blake256", "hash_messages"}));
}

}  // namespace
}  // namespace test

std::unique_ptr<KernelInterface> make_kernel(const KernelTraits& traits) {
    if (test::counted_calls == nullptr) return make_real_kernel(traits);
    return std::make_unique<test::CountingKernel>(traits);
}

}  // namespace ccminer

// The commands that list the kernels (--list-kernels) and the devices (--ndevs).
#include "cli/commands/commands.h"
#include "cli/devices.h"
#include "cli/output/text_table.h"
#include "util/text.h"

namespace ccminer {
namespace {

struct KernelListing {
    struct Row {
        const KernelTraits* traits;
        bool usable;
        std::optional<KernelUsage> usage;  ///< Known only if the kernel can run on a card that is present.
    };

    std::optional<GpuInfo> gpu;
    std::optional<ComputeCapability> capability;
    std::optional<std::string> default_letter;
    std::vector<std::string> checked;  ///< the items of -l, with their letters filled in
    std::vector<Row> rows;
};

KernelListing list_kernels(const Settings& settings, const Pow& pow) {
    KernelListing listing;
    GpuOptions options;
    listing.capability = settings.capability;
    if (!listing.capability) {
        const std::vector<ChosenDevice> gpus = distinct_gpus(choose_devices(settings));
        if (!gpus.empty()) {
            listing.gpu = gpus.front().gpu;
            options = gpus.front().gpu_options;
        }
        if (listing.gpu) listing.capability = listing.gpu->capability;
    }
    for (const KernelTraits& kernel : kernel_table()) {
        const bool may_run = listing.capability && kernel.runs_on(*listing.capability);
        std::optional<KernelUsage> usage;
        if (may_run && listing.gpu) usage = inspect_kernel(*listing.gpu, kernel, pow);
        listing.rows.push_back({&kernel, may_run && (!usage || usage->occupancy > 0), usage});
    }
    if (!listing.capability) return listing;
    if (listing.gpu) {
        listing.default_letter = std::string(1, untuned_config(*listing.gpu, {}, pow).letter);
        if (options.launch == LaunchRequest()) return listing;
        const char letter = untuned_config(*listing.gpu, options, pow).letter;
        listing.checked.push_back(LaunchRequest{letter, options.launch.geometry}.text());
        return listing;
    }
    listing.default_letter = std::string(1, select_kernel(std::nullopt, *listing.capability, pow).letter);
    for (LaunchRequest request : settings.devices.launch.items) {
        if (request == LaunchRequest()) continue;
        request.letter = check_launch_request(request, *listing.capability, pow).letter;
        listing.checked.push_back(request.text());
    }
    return listing;
}

json::Value kernel_json(const KernelListing::Row& row) {
    const KernelTraits& kernel = *row.traits;
    json::Value entry =
        json::object({{"letter", std::string(1, kernel.letter)},
                      {"alias", kernel.alias != 0 ? json::Value(std::string(1, kernel.alias)) : nullptr},
                      {"class", kernel.class_name},
                      {"min_capability", kernel.min_capability.text()},
                      {"max_warps", kernel.max_warps},
                      {"threads_per_hash", kernel.threads_per_hash},
                      {"textures", kernel.reads_textures},
                      {"method", kernel.method},
                      {"usable", row.usable}});
    if (!row.usage) return entry;
    return entry.set("registers", row.usage->registers)
        .set("shared_bytes", row.usage->shared_bytes)
        .set("local_bytes", row.usage->local_bytes)
        .set("occupancy", row.usage->occupancy);
}

json::Value listing_json(json::Value result, const KernelListing& listing) {
    json::Value kernels = json::array();
    for (const KernelListing::Row& row : listing.rows) kernels.push(kernel_json(row));
    json::Value checked = json::array();
    for (const std::string& config : listing.checked) checked.push(config);
    if (listing.gpu) result.set("device", listing.gpu->name);
    return result
        .set("compute_capability", listing.capability ? json::Value(listing.capability->text()) : nullptr)
        .set("default", listing.default_letter)
        .set("launch_config", checked)
        .set("kernels", kernels);
}

TextRow kernel_row(const KernelListing::Row& row, bool on_card) {
    const KernelTraits& kernel = *row.traits;
    TextRow cells = {
        kernel.alias != 0 ? formatted("{} ({})", kernel.letter, kernel.alias) : std::string(1, kernel.letter),
        std::string(kernel.class_name),
        kernel.min_capability.text(),
        std::to_string(kernel.max_warps),
        std::to_string(kernel.threads_per_hash),
        row.usable ? "yes" : "no"};
    if (row.usage) {
        cells.insert(
            cells.end(),
            {std::to_string(row.usage->registers), std::to_string(row.usage->shared_bytes),
             std::to_string(row.usage->local_bytes), formatted("{:.0f}%", 100 * row.usage->occupancy)});
    } else if (on_card) {
        cells.insert(cells.end(), 4, "-");
    }
    cells.emplace_back(kernel.method);
    return cells;
}

std::string listing_text(const KernelListing& listing, const Pow& pow) {
    std::vector<TextRow> rows = {{"Letter", "Class", "From", "Warps", "Threads", "Usable"}};
    if (listing.gpu) rows.front().insert(rows.front().end(), {"Registers", "Shared", "Local", "Occupancy"});
    rows.front().emplace_back("Method");
    for (const KernelListing::Row& row : listing.rows)
        rows.push_back(kernel_row(row, listing.gpu.has_value()));
    std::string text = table_text(rows, listing.gpu ? "llrrrlrrrr" : "llrrr");
    if (!listing.capability) return text + "For a card's default, add --compute-capability M.m\n";
    text += formatted("Default for {} on {}compute capability {}: {}\n", pow.name(),
                      listing.gpu ? listing.gpu->name + ", " : "", listing.capability->text(),
                      listing.default_letter.value_or(""));
    for (const std::string& config : listing.checked)
        text += formatted("-l {} is within the kernel's limits\n", config);
    return text;
}

json::Value gpu_json(const GpuInfo& gpu) {
    return json::object({{"index", gpu.index},
                         {"name", gpu.name},
                         {"pci_address", gpu.pci_address},
                         {"compute_capability", gpu.capability.text()},
                         {"multiprocessors", gpu.multiprocessors},
                         {"memory_bytes", gpu.memory_bytes},
                         {"clock_mhz", gpu.clock_mhz},
                         {"memory_clock_mhz", gpu.memory_clock_mhz},
                         {"drives_display", gpu.drives_display}});
}

}  // namespace

ExitCode run_list_kernels(const Session& session) {
    const Settings& settings = session.settings;
    const Pow pow = settings.pow();
    const KernelListing listing = list_kernels(settings, pow);
    if (settings.json) {
        session.output.print_json(listing_json(result_object(settings.algorithm, pow), listing));
    } else {
        session.output.print(listing_text(listing, pow));
    }
    return ExitCode::ok;
}

ExitCode run_list_devices(const Session& session) {
    const GpuInventory inventory = find_gpus();
    if (inventory.gpus.empty()) log::notice("No GPU was found: {}", inventory.why_none);
    std::string text;
    json::Value gpus = json::array();
    for (const GpuInfo& gpu : inventory.gpus) {
        text += formatted("GPU #{}: SM {} {} @ {} MHz (MEM {}), {} multiprocessors, {}, PCI {}\n", gpu.index,
                          gpu.capability.text(), gpu.name, gpu.clock_mhz, gpu.memory_clock_mhz,
                          gpu.multiprocessors, size_text(gpu.memory_bytes), gpu.pci_address);
        gpus.push(gpu_json(gpu));
    }
    text += formatted("CPU: {}, SIMD levels", cpu_name());
    json::Value levels = json::array();
    for (const std::string_view level : usable_simd_levels()) {
        text += formatted(" {}", level);
        levels.push(level);
    }
    const json::Value cpu = json::object({{"name", cpu_name()}, {"simd", levels}});
    session.output.print(
        (session.settings.json ? json::object({{"gpus", gpus}, {"cpu", cpu}}).dump(2) : text) + '\n');
    return ExitCode::ok;
}

}  // namespace ccminer

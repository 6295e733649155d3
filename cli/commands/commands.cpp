#include "cli/commands/commands.h"

#include "cli/options/completion.h"
#include "cli/options/help.h"
#include "cli/options/manual.h"
#include "cli/search/subcommands.h"
#include "net/pools.h"

namespace ccminer {
namespace {

ExitCode print_text(const Session& session, const std::string& text) {
    session.output.print(text);
    return ExitCode::ok;
}

}  // namespace

ExitCode run_command(const Session& session) {
    const Settings& settings = session.settings;
    if (settings.dry_run && !prints_fixed_text(settings.command)) return run_dry_run(session);
    switch (settings.command) {
        case Command::mine:
            return run_mining(session);
        case Command::benchmark:
            return run_benchmark(session);
        case Command::hash:
            return run_hash(session);
        case Command::scan:
            return run_scan(session);
        case Command::self_test:
            return run_self_test(session);
        case Command::autotune:
            return run_autotune(session);
        case Command::list_kernels:
            return run_list_kernels(session);
        case Command::list_devices:
            return run_list_devices(session);
        case Command::cpu_test:
            return run_cpu_test(session);
        case Command::subcommand:
            return settings.subcommand->run(session);
        case Command::help:
            return print_text(session,
                              settings.subcommand != nullptr ? help_text(*settings.subcommand) : help_text());
        case Command::version:
            return print_text(session, version_text());
        case Command::print_man:
            return print_text(session, man_page());
        case Command::print_completion:
            return print_text(session, bash_completion());
        case Command::print_options:
            return print_text(session, markdown_tables());
    }
    return ExitCode::usage;
}

void check_settings(const Settings& settings) {
    if (prints_fixed_text(settings.command)) return;
    if (!settings.devices.cpu.simd.empty()) static_cast<void>(make_cpu_backend(settings.devices.cpu));
    if (settings.command == Command::mine && !settings.pools.empty()) {
        static_cast<void>(make_pools(settings.pools, settings.network));
    }
}

json::Value result_object(const Algorithm& algorithm, const Pow& pow) {
    return json::object(
        {{"algo", algorithm.facts().name}, {"n", pow.is_scrypt() ? json::Value(pow.n) : nullptr}});
}

}  // namespace ccminer

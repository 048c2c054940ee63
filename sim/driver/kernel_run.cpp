// Builds a run file's kernel, launches it, and checks its outputs.
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/log.h"
#include "sim/config/chip_file.h"
#include "sim/driver/guessed_run.h"
#include "sim/driver/isolation.h"
#include "sim/driver/pipeline/outputs.h"
#include "sim/driver/pipeline/testbench.h"
#include "sim/driver/program_run.h"
#include "sim/driver/run_inputs.h"
#include "sim/driver/run_memory.h"
#include "sim/driver/simulate.h"
#include "sim/host/operator/schedule_check.h"

namespace ascsim {
namespace {

/// Everything that is settled before the fork, so that a second attempt costs no second build.
class KernelRun {
public:
    KernelRun(RunSpec run, const ChipSpec& chip, const RunOptions& options)
        : run_(std::move(run)),
          chip_(chip),
          plan_(plan_launch(run_, chip, options)),
          checker_(run_),
          kernel_(plan_.kernel, chip),
          binding_(bind_parameters(run_, plan_, {kernel_.entry(), kernel_.tiling_layout()})) {
        check_tiling_key(run_, plan_, kernel_.entry());
    }

    RunResult run(const RunOptions& options) {
        log_info(fmt::format("launching {} on {} blocks", kernel_.entry().signature(), plan_.block_dim));
        RunResult result = isolate(options, [&] { return launch(options); });
        if (options.memory != nullptr && result.status == Status::Ok && result.launches.size() == 1)
            options.memory->keep_advice(result.launches.front());
        if (needs_values(result)) {
            RunOptions with_values = options;
            with_values.timing_only = false;
            with_values.checks = with_values.plain_checks = false;
            result = run(with_values);
            result.notes.emplace_back(
                "The kernel reads tensor data, so the --timing-only run was restarted with real values.");
        } else {
            result.notes.insert(result.notes.begin(), binding_.notes.begin(), binding_.notes.end());
            if (std::error_code ignored; is_directory(run_.file, ignored))
                result.notes.insert(result.notes.begin(), fmt::format("The call is {}.", describe_call(run_)));
            std::ranges::copy(plan_.notes, std::back_inserter(result.notes));
            if (result.status == Status::Failed) std::ranges::copy(plan_.clues, std::back_inserter(result.notes));
        }
        return result;
    }

private:
    static bool needs_values(const RunResult& result) { return result.status == Status::Ok && result.launches.empty(); }

    /// Runs in the child. An empty result says that the launch needs values.
    RunResult launch(const RunOptions& options) {
        const Subject subject = std::filesystem::is_directory(run_.kernel) ? Subject::Operator : Subject::Kernel;
        Testbench testbench(chip_, options, subject, run_.suppress);
        for (const Diagnostic& refusal : kernel_.entry().refusals) testbench.findings().add(refusal);
        if (plan_.lacks_batch_mode && plan_.block_dim > 1 && options.plain_checks && !options.timing_only)
            testbench.add_listener<ScheduleCheck>(testbench.sites(), testbench.findings());
        Device& device = testbench.device();
        const DeviceArguments arguments(device.memory(), binding_,
                                        {!options.timing_only, run_.seed, chip_.system_workspace, plan_.workspace});
        const Launch launch{.kernel = kernel_.entry().name,
                            .block_dim = plan_.block_dim,
                            .type = kernel_.entry().type,
                            .code = &kernel_,
                            .arguments = arguments.pointers(),
                            .system_workspace = arguments.system_workspace(),
                            .workspace_is_user_part = true,
                            .type_deduced = !kernel_.entry().type_declared,
                            .auto_sync = plan_.auto_sync,
                            .threads = thread_launch_of(run_, plan_, kernel_.entry())};
        if (run_.warm_l2) device.warm_up(launch);
        const LaunchOutcome outcome = device.launch(launch);
        if (outcome == LaunchOutcome::NeedsValues) return {};

        std::vector<OutputReport> outputs = unchecked_outputs(run_);
        if (outcome == LaunchOutcome::Completed && !options.timing_only && !options.digest_tensors) {
            log_info("checking the outputs");
            try {
                outputs = check_outputs(run_, arguments, checker_, testbench);
                if (!options.out.empty()) save_tensors(run_, arguments, options.out);
                for (const TensorSpec* tensor : run_.all_tensors()) {
                    if (options.take_tensor) options.take_tensor(*tensor, arguments.bytes_of(*tensor));
                }
            } catch (const Error& error) {
                testbench.findings().add_fatal(error.diagnostic);
            }
        }
        RunResult result = testbench.finish();
        result.outputs = std::move(outputs);
        if (options.digest_tensors) result.tensor_digest = digest_of_tensors(run_, arguments);
        const auto is_saved = [](const TensorSpec* tensor) { return !tensor->save.empty(); };
        if (options.timing_only && std::ranges::any_of(run_.all_tensors(), is_saved)) {
            result.notes.emplace_back("--timing-only computes no values, so no tensor is saved.");
        }
        return result;
    }

    RunSpec run_;
    const ChipSpec& chip_;
    LaunchPlan plan_;
    OutputChecker checker_;
    CompiledKernel kernel_;
    Binding binding_;
};

/// Applies --strict.
RunResult judged(RunResult result, const RunOptions& options) {
    if (options.strict && result.status == Status::Ok && !result.diagnostics.empty()) {
        result.status = Status::Failed;
        result.notes.emplace_back("With --strict, warnings fail the run.");
    }
    return result;
}

}  // namespace

RunResult simulate(const RunSpec& run, const RunOptions& options) {
    std::string chip_name;
    RunResult result = guarded([&] {
        note_inputs_of(run);
        const ChipSpec chip = options.memory != nullptr ? options.memory->chip_of(run) : load_chip(run);
        chip_name = chip.name;
        log_info(fmt::format("building {} for {}", run.kernel.string(), chip.name));
        return KernelRun(run, chip, options).run(options);
    });
    result.chip = chip_name;
    result.notes.insert(result.notes.begin(), run.notes.begin(), run.notes.end());
    blame_guess(run, result);
    return judged(std::move(result), options);
}

RunResult simulate(const RunRequest& request, const RunOptions& options) {
    return guarded([&] {
        const RunSpec run = request.load();
        return request.program ? judged(simulate_program(*request.program, run, options), options)
                               : simulate(run, options);
    });
}

}  // namespace ascsim

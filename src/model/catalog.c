#include "model/catalog.h"

const Rule rules[RULE_COUNT] = {
    [RULE_UNTRANSLATED] =
        {"untranslated", SEVERITY_ERROR, "CUDA API, header or PTX with no HIP form",
         "The construct was left as it is, so the unit does not compile for any AMD GPU while the "
         "line is active.",
         "Replace it, or put it under `#ifdef __HIP_PLATFORM_NVIDIA__`. If your HIP has a form of "
         "it, add a row with --mappings."},
    [RULE_SKIPPED_FILE] =
        {"skipped-file", SEVERITY_WARNING, "A file that could not be translated",
         "The file is named like a source but is UTF-16, binary or over a size or nesting limit, "
         "and was copied as it is; or it is a FIFO, socket or device, and was left out.",
         "Save the file as UTF-8, or name it with --exclude."},
    [RULE_MISSING_INCLUDE] =
        {"missing-include", SEVERITY_WARNING, "An include that was not found",
         "The include was left as it is and the rest was translated. Whatever CUDA the header "
         "holds is not translated, and what it declares is unknown to the analysis.",
         "Generate the header first, or name its folder: `cu2hip-atomic PATH -- -I FOLDER`."},
    [RULE_INCOMPLETE_ANALYSIS] =
        {"incomplete-analysis", SEVERITY_WARNING, "An atomic whose use could not be decided",
         "The code around it did not parse, so the tool cannot tell whether device code reaches "
         "it. It was left as it is. If device code does reach a `std::atomic`, hipcc rejects the "
         "call.",
         "Mend the cause that the message names, usually with `-I` or `-D` after `--`, or with "
         "`-p compile_commands.json`."},
    [RULE_DEVICE_CODE_IN_HOST_UNIT] =
        {"device-code-in-host-unit", SEVERITY_WARNING,
         "A host-compiled unit that reaches device atomics",
         "A host compiler declares no device atomics, so it stops with \"atomicCAS was not "
         "declared\". The report marks the unit as one that needs hipcc.",
         "Build the unit with `hipcc -x hip`, or put the device code under `#ifdef __CUDACC__`."},
    [RULE_SPIN_WAIT] =
        {"spin-wait", SEVERITY_WARNING,
         "A device loop that needs another lane of its wave to advance",
         "Since Volta, NVIDIA lanes advance independently. On every AMD GPU the lanes of a wave "
         "share a program counter, so a lane that spins keeps the one it waits for from running. "
         "On 64-lane waves that holds between two warps too. Freeing the lock inside the loop is "
         "not enough: the optimiser moves that code after the loop. Lock-free retries, work "
         "queues, bounded loops and code that one thread a block runs are not reported.",
         "Take, use and free a lock in one turn of a loop that the lanes leave together, by a vote "
         "and by no `break` or `return`: `" VOTED_LOCK_LOOP
         "`. Where a warp holds the lock, one lane tries and a shuffle tells the "
         "others. Within a block, wait with `__syncthreads()`."},
    [RULE_VOLATILE_SYNC] =
        {"volatile-sync", SEVERITY_WARNING, "Device code that polls through volatile",
         "A volatile read orders nothing. On every AMD GPU, reads after the loop may be served "
         "from a cache that predates the flag, and a wait within one wave hangs.",
         "Poll with an acquire load of a `cuda::atomic_ref`, and set the flag "
         "with a release store."},
    [RULE_RELAXED_PUBLISH] =
        {"relaxed-publish", SEVERITY_WARNING, "A relaxed flag that publishes data with no fence",
         "Stores to different addresses may become visible in any order, so on any AMD GPU a "
         "thread that sees the flag may read the old data.",
         "Use a release store, or `__threadfence()` before it, and an acquire load in the reader."},
    [RULE_MIXED_SCOPE] =
        {"mixed-scope", SEVERITY_WARNING, "One location used at different scopes",
         "Two operations are atomic with each other only if the scope of each covers both threads. "
         "On every AMD GPU a block-scope load or store may stay in a cache that other blocks do "
         "not see.",
         "Use the wider scope for both, unless a barrier or a kernel boundary keeps them apart."},
    [RULE_ATOMIC_CAST] =
        {"atomic-cast", SEVERITY_WARNING, "A cast that changes an atomic's size or alignment",
         "`cuda::atomic` keeps a 1- or 2-byte value in 4 bytes, and aligns an 8-byte struct to 8. "
         "A pointer to a smaller or less aligned object, cast to it, reaches the object's "
         "neighbours, and on AMD a misaligned access may tear or fault.",
         "Use `cuda::atomic_ref` on the object itself, and align a struct with `alignas`."},
    [RULE_SYSTEM_SCOPE_COST] =
        {"system-scope-cost", SEVERITY_NOTE, "A default system scope that costs a CAS loop",
         "At system scope, and, or, xor, min and max must work over PCIe, so on every AMD GPU they "
         "are CAS loops. No host-visible memory was seen to reach this one.",
         "Give the atomic `cuda::thread_scope_device`."},
    [RULE_NOT_LOCK_FREE] =
        {"not-lock-free", SEVERITY_WARNING, "An atomic that needs a lock",
         "No AMD instruction updates more than 8 bytes, or an odd number of them, so each "
         "operation takes a lock. The lock cannot hang within a wave, but it is slow under "
         "contention.",
         "Pack the value into 8 bytes, or keep an index in the atomic and the value beside it."},
    [RULE_HOST_MEMORY_ATOMIC] =
        {"host-memory-atomic", SEVERITY_WARNING, "An atomic that PCIe may drop",
         "PCIe carries only add, swap and compare-and-swap. On gfx9 to gfx11, MI100 and MI200 "
         "among them, any other atomic on managed, pinned or registered memory does nothing and "
         "returns 0. Where the tool traced such memory to the operation it made it safe, and this "
         "is a note.",
         "Pass --safe-host-atomics, or give the operation system scope. If the memory always comes "
         "from cudaMalloc, nothing is wrong."},
    [RULE_ARCH_GUARD] =
        {"arch-guard", SEVERITY_NOTE, "A comparison with __CUDA_ARCH__",
         "AMD GPUs have no compute capability. Device code sees the value of --cuda-arch, and "
         "takes the branch that the message names on every AMD GPU.",
         "Nothing, if that is the branch you want. Otherwise choose another with --cuda-arch."},
    [RULE_CHANGED_GUARD] =
        {"changed-guard", SEVERITY_WARNING, "A condition whose value differs under hipcc",
         "The condition tests for CUDA and also for HIP or clang. The translation is compiled by "
         "both at once, so it takes another branch than nvcc did, which may be the host's.",
         "Check the branch. If it was there to keep HIP away from CUDA code, drop that test."},
    [RULE_NVCC_DIALECT] =
        {"nvcc-dialect", SEVERITY_NOTE, "C++ that nvcc accepts and clang rejects",
         "A missing `template` or `typename`, a misplaced attribute, a repeated default argument, "
         "a narrowing in braces or the like. It was mended in a way that changes no meaning.",
         "Nothing. The mended form is valid for nvcc too, so you may want it in the CUDA source."},
    [RULE_UNTRANSLATED_BUILD] =
        {"untranslated-build", SEVERITY_WARNING, "A part of the build with no HIP form",
         "A command, variable or nvcc flag in a CMake file or makefile was left as it is, or was "
         "dropped although it may matter.",
         "Edit the line as the message says."},
    [RULE_DOES_NOT_COMPILE] =
        {"does-not-compile", SEVERITY_ERROR, "An error from hipcc under --verify",
         "The translated unit does not compile. The error is placed at the line of the input that "
         "became the failing line, or that led to it.",
         "If the unit needs flags, give them after `--` or with -p. Otherwise mend the CUDA "
         "source."},
    [RULE_API_CAVEAT] =
        {"api-caveat", SEVERITY_NOTE, "A HIP name that is recent, or behaves differently",
         "The name was translated, but needs a HIP newer than 5.2 or differs as the message says. "
         "It is reported once for each file.",
         "Nothing, if your HIP is new enough and the difference does not matter."},
    [RULE_DIVERGENT_SYNC] =
        {"divergent-sync", SEVERITY_WARNING, "Warp functions that meet from two branches",
         "From Volta on, a `_sync` call or `__syncwarp` in one branch waits for its twin in the "
         "other. AMD's lanes share a program counter, so the branches run in turn, and each call "
         "sees only its own lanes.",
         "Choose the operands in the branches, and call the function once after them."},
    [RULE_EDIT_CONFLICT] =
        {"edit-conflict", SEVERITY_WARNING, "A change that could not be made",
         "Two rewrites need the same bytes, or one needs a change in an excluded file too. The "
         "later one was left out as a whole, so the place may not compile, or may keep the fault "
         "that the message names.",
         "Make the change by hand, in the CUDA source if it is valid there."},
};

const char* severity_name(Severity severity) {
  static const char* const names[] = {"note", "warning", "error"};
  return names[severity];
}

bool parse_severity(const char* name, Severity* severity) {
  for (Severity level = SEVERITY_NOTE; level <= SEVERITY_ERROR; level++) {
    if (!equal(name, severity_name(level))) continue;
    *severity = level;
    return true;
  }
  return false;
}

RuleId find_rule(const char* id) {
  RuleId rule = RULE_UNTRANSLATED;
  while (rule < RULE_COUNT && !equal(rules[rule].id, id)) rule++;
  return rule;
}

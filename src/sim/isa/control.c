// Branches, calls, barriers, waits and traps.
#include "sim/isa/decoders.h"
#include "sim/isa/whereabouts.h"

static void do_nothing(Wave* wave, Instruction* instruction) { (void)wave, (void)instruction; }

static void branch(Wave* wave, Instruction* instruction) {
  wave->next = instruction->destination;
  if (instruction->destination->address <= instruction->address) observe_loop(wave, instruction);
}

static bool tested_scc(Wave* wave, const Instruction* instruction) {
  if (activity.phase) observe_scc_test(wave, instruction);
  return wave->scalars[REGISTER_SCC];
}

#define BRANCH_IF(name, condition)                         \
  static void name(Wave* wave, Instruction* instruction) { \
    if (condition) branch(wave, instruction);              \
  }
BRANCH_IF(branch_if_scc, tested_scc(wave, instruction))
BRANCH_IF(branch_unless_scc, !tested_scc(wave, instruction))
BRANCH_IF(branch_if_vcc, mask_in(wave, REGISTER_VCC))
BRANCH_IF(branch_unless_vcc, !mask_in(wave, REGISTER_VCC))
BRANCH_IF(branch_if_active, active_lanes(wave))
BRANCH_IF(branch_unless_active, !active_lanes(wave))

static void go_to(Wave* wave, const Instruction* from, uint64_t address) {
  wave->next = instruction_at(from->code, wave->lanes, address);
  if (wave->next) return;
  stop_wave(STATUS_FAULT, wave, from, active_lanes(wave), &address,
            "jumped to an address that is not device code");
}

static void get_program_counter(Wave* wave, Instruction* instruction) {
  set_scalar(wave, &instruction->target, instruction->next->address);
}

static void call(Wave* wave, Instruction* instruction) {
  go_to(wave, instruction, scalar_value(wave, &instruction->sources[0]));
  get_program_counter(wave, instruction);
  CallStack* stack = &wave->trail.stack;
  if (stack->depth < DEEPEST_CALL) stack->calls[stack->depth] = instruction;
  stack->depth++;
}

// A return, a tail call or a long branch.
static void jump(Wave* wave, Instruction* instruction) {
  go_to(wave, instruction, scalar_value(wave, &instruction->sources[0]));
  CallStack* stack = &wave->trail.stack;
  if (stack->depth > DEEPEST_CALL ||
      (stack->depth && stack->calls[stack->depth - 1]->next == wave->next)) {
    stack->depth--;
  } else if (wave->next->address <= instruction->address) {
    observe_loop(wave, instruction);
  }
}

static void arrive(Wave* wave, Barrier* barrier) {
  wave->barrier = barrier;
  wave->awaited_generation = barrier->generation;
  barrier->arrived++;
  release_if_complete(barrier);
}

static void signal_barrier(Wave* wave, Instruction* instruction) {
  (void)instruction;
  arrive(wave, &wave->block->barrier);
}

static void wait_at_barrier(Wave* wave, Instruction* instruction) {
  wave->waiting_at = instruction;
  if (wave->barrier) end_turn(wave, WAVE_AT_BARRIER);
}

static void meet_block(Wave* wave, Instruction* instruction) {
  signal_barrier(wave, instruction);
  wait_at_barrier(wave, instruction);
}

// The first active lane holds one less than the number of waves that meet.
static void meet_grid(Wave* wave, Instruction* instruction) {
  uint64_t lanes = active_lanes(wave);
  if (!wave->launch->is_cooperative) {
    stop_wave(STATUS_FAULT, wave, instruction, lanes, NULL,
              "reached a grid barrier without a cooperative launch");
  }
  Barrier* barrier = &wave->launch->grid_barrier;
  barrier->expected =
      wave->vectors[instruction->sources[0].index][lanes ? __builtin_ctzll(lanes) : 0] + 1;
  arrive(wave, barrier);
  wait_at_barrier(wave, instruction);
}

static void end_program(Wave* wave, Instruction* instruction) {
  (void)instruction;
  end_turn(wave, WAVE_ENDED);
}

static void sleep_a_while(Wave* wave, Instruction* instruction) {
  activity.idle_cycles += 64 * (instruction->immediate & 0x7f);
  end_turn(wave, WAVE_RUNNING);
}

static void call_host(Wave* wave, Instruction* instruction) {
  (void)instruction;
  end_turn(wave, WAVE_CALLING_HOST);
}

static void trap(Wave* wave, Instruction* instruction) {
  stop_wave(STATUS_FAULT, wave, instruction, active_lanes(wave), NULL,
            "trapped: an assertion failed, or it aborted");
}

static void run_past_end(Wave* wave, Instruction* instruction) {
  stop_wave(STATUS_FAULT, wave, instruction, active_lanes(wave), NULL,
            "ran past the end of its code: it reached what the compiler took to be unreachable");
}

// Memory is sequentially consistent, so waits and cache controls have nothing to do.
static const struct {
  const char* names;
  Action* action;
  InstructionKind kind;
} plain_controls[] = {
    {"s_waitcnt s_waitcnt_vscnt s_waitcnt_vmcnt s_waitcnt_expcnt s_waitcnt_lgkmcnt "
     "s_waitcnt_depctr s_wait_alu s_wait_idle s_wait_loadcnt s_wait_storecnt s_wait_dscnt "
     "s_wait_kmcnt s_wait_expcnt s_wait_samplecnt s_wait_bvhcnt s_wait_loadcnt_dscnt "
     "s_wait_storecnt_dscnt s_delay_alu s_nop v_nop ds_nop",
     do_nothing, KIND_WAIT},
    {"buffer_wbl2 buffer_invl2 buffer_inv buffer_wbinvl1 buffer_wbinvl1_vol buffer_gl0_inv "
     "buffer_gl1_inv global_inv global_wb global_wbinv s_dcache_inv s_dcache_inv_vol s_dcache_wb "
     "s_dcache_wb_vol s_gl1_inv s_icache_inv",
     do_nothing, KIND_CACHE},
    {"s_clause s_setprio s_inst_prefetch s_set_inst_prefetch_distance s_prefetch_inst "
     "s_prefetch_inst_pc_rel s_prefetch_data s_prefetch_data_pc_rel s_wakeup s_version "
     "s_incperflevel s_decperflevel s_ttracedata s_ttracedata_imm ds_gws_init",
     do_nothing, KIND_OTHER},
    {"s_sleep s_sleep_var", sleep_a_while, KIND_WAIT},
    {"s_barrier", meet_block, KIND_BARRIER},
    {"ds_gws_barrier", meet_grid, KIND_BARRIER},
    {"s_endpgm", end_program, KIND_OTHER},
    {"s_code_end", run_past_end, KIND_OTHER},
    {"s_setpc_b64", jump, KIND_BRANCH},
};

static bool decode_branch(const Syntax* syntax, Instruction* instruction) {
  static const struct {
    const char* name;
    Action* action;
  } branches[] = {{"s_branch", branch},
                  {"s_cbranch_scc1", branch_if_scc},
                  {"s_cbranch_scc0", branch_unless_scc},
                  {"s_cbranch_vccnz", branch_if_vcc},
                  {"s_cbranch_vccz", branch_unless_vcc},
                  {"s_cbranch_execnz", branch_if_active},
                  {"s_cbranch_execz", branch_unless_active}};
  for (size_t i = 0; i < COUNT(branches); i++) {
    if (strcmp(syntax->mnemonic, branches[i].name) != 0) continue;
    uint64_t address = instruction->address + 4 + (uint64_t)(4 * (int16_t)syntax->immediate);
    instruction->action = branches[i].action;
    instruction->kind = KIND_BRANCH;
    instruction->destination = instruction_at(instruction->code, syntax->lanes, address);
    return instruction->destination != NULL;
  }
  return false;
}

// For those whose operand decides what they do.
static Action* action_by_operand(Syntax* syntax, InstructionKind* kind) {
  enum { DEBUG_TRAP = 3, WHOLE_BLOCK = 0xffff };
  const char* name = syntax->mnemonic;
  const char* message = take_modifier(syntax, "sendmsg");
  *kind = KIND_OTHER;
  if (!strcmp(name, "s_trap")) return syntax->immediate == DEBUG_TRAP ? do_nothing : trap;
  if (!strcmp(name, "s_sendmsg") && message) {
    if (skip_prefix(&message, "MSG_INTERRUPT")) return call_host;
    return skip_prefix(&message, "MSG_DEALLOC_VGPRS") ? do_nothing : NULL;
  }
  *kind = KIND_BRANCH;
  if (!strcmp(name, "s_getpc_b64")) return get_program_counter;
  if (!strcmp(name, "s_swappc_b64")) return call;
  *kind = KIND_BARRIER;
  if ((uint16_t)syntax->operands[0].bits != WHOLE_BLOCK) return NULL;
  if (!strcmp(name, "s_barrier_signal")) return signal_barrier;
  return strcmp(name, "s_barrier_wait") ? NULL : wait_at_barrier;
}

bool decode_control(Syntax* syntax, Instruction* instruction) {
  if (decode_branch(syntax, instruction)) return true;
  instruction->immediate = syntax->immediate;
  for (size_t i = 0; i < COUNT(plain_controls); i++) {
    if (!is_one_of(syntax->mnemonic, plain_controls[i].names)) continue;
    instruction->action = plain_controls[i].action;
    instruction->kind = plain_controls[i].kind;
    instruction->sources[0] = syntax->operands[0];
    take_all_modifiers(syntax);
    return true;
  }
  instruction->action = action_by_operand(syntax, &instruction->kind);
  instruction->target = syntax->operands[0];
  instruction->sources[0] = syntax->operands[1];
  return instruction->action != NULL;
}

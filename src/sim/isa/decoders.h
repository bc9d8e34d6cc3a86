// One decoder for each family. Each returns false if the instruction is not one that it simulates.
#pragma once
#include "sim/isa/syntax.h"

bool decode_control(Syntax* syntax, Instruction* instruction);
bool decode_hardware_register(Syntax* syntax, Instruction* instruction);
bool decode_scalar(Syntax* syntax, Instruction* instruction);
bool decode_lane_operation(Syntax* syntax, Instruction* instruction);
bool decode_memory(Syntax* syntax, Instruction* instruction);
bool decode_vector(Syntax* syntax, Instruction* instruction);
// The two halves of "v_dual_... :: v_dual_...".
bool decode_dual(Syntax* first, Syntax* second, Instruction* instruction);

// Returns NULL if the instruction has no DPP modifiers.
LaneMove* decode_lane_move(Syntax* syntax);

// The message for kernels that can no longer advance.
#pragma once
#include "sim/machine/watch.h"

// `waited_for_host` if the host was free to release them, and did not within --patience.
_Noreturn void stop_at_hang(const Dispatch* running, Outlook outlook, bool waited_for_host);
// Says where the kernels are, once, when no wave has ended for long. It may be a livelock.
void mention_slow_kernels(const Dispatch* running);

// One lock guards the whole simulator. Whichever thread holds it may run the GPU.
#pragma once
#include <stdbool.h>

bool take_lock(void);
void give_lock(const bool* unused);
// Lets the threads that want the lock have it first, and sleeps without it if asked to.
void share_lock(unsigned microseconds);

// Holds the lock to the end of the scope. A thread may hold it more than once.
#define LOCKED __attribute__((cleanup(give_lock), unused)) const bool locked = take_lock()

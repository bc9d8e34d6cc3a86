#include "sim/hip/lock.h"

#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Atomic unsigned wanting;
static _Thread_local unsigned depth;

static void acquire(void) {
  wanting++;
  pthread_mutex_lock(&mutex);
  wanting--;
}

bool take_lock(void) {
  if (!depth++) acquire();
  return true;
}

void give_lock(const bool* unused) {
  (void)unused;
  if (!--depth) pthread_mutex_unlock(&mutex);
}

void share_lock(unsigned microseconds) {
  if (!microseconds && !wanting) return;
  pthread_mutex_unlock(&mutex);
  // The mutex is not fair, and without a pause this thread would only take it back.
  usleep(microseconds ? microseconds : 1);
  acquire();
}

static void before_fork(void) { take_lock(); }
static void after_fork(void) { give_lock(NULL); }

// A child has none of the other threads, so none of them may hold the lock.
__attribute__((constructor)) static void prepare_for_fork(void) {
  pthread_atfork(before_fork, after_fork, after_fork);
}

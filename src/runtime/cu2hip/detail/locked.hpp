// Atomic operations, under a lock, on a value that no single instruction can reach.
#pragma once

#include "lockstep.hpp"
#include "words.hpp"

namespace cu2hip {
namespace atomic_detail {

// The lock for an object that has no room for its own. The host has one table, and so has each
// device code object.
CU2HIP_HOST_DEVICE inline unsigned* shared_lock(const void* object) {
  constexpr size_t count = 1021;  // A prime, so that arrays of any stride spread over the table.
  static unsigned locks[count];
  return &locks[reinterpret_cast<::std::uintptr_t>(object) % count];
}

// libcu++ compares a value that has its own lock with ==, which also sees past any padding.
template <class T>
CU2HIP_INLINE auto same_value(const void* object, T& expected, true_type /*by_operator*/)
    -> decltype(bool(expected == expected)) {
  T value = read_bytes<T>(object);
  return value == expected;
}

template <class T>
CU2HIP_INLINE bool same_value(const void* object, T& expected, bool /*by_operator*/) {
  return same_value_bits<T>(object, raw_address(expected));
}

// Has the operations of word_place (front.hpp).
template <class T, thread_scope Scope, bool ByOperator = false>
struct locked_place {
  void* object;
  unsigned* lock;

  CU2HIP_INLINE T load(int order) const {
    byte_array<sizeof(T)> seen{};
    with_lock(order, [&] { seen = read_bytes<decltype(seen)>(object); });
    return read_bytes<T>(&seen);
  }

  CU2HIP_INLINE void store(const T& value, int order) const {
    with_lock(order, [&] { write_bytes(object, value); });
  }

  CU2HIP_INLINE T exchange(const T& value, int order) const {
    return update([&](const T&) { return value; }, order);
  }

  CU2HIP_INLINE bool compare_exchange(T& expected, const T& desired, int success,
                                      int failure) const {
    bool equal = false;
    with_lock(covering_order(success, failure), [&] {
      equal = same_value(object, expected, bool_constant<ByOperator>{});
      if (equal) {
        write_bytes(object, desired);
      } else {
        __builtin_memcpy(raw_address(expected), object, sizeof(T));
      }
    });
    return equal;
  }

  template <class Function>
  CU2HIP_INLINE T update(Function next, int order) const {
    byte_array<sizeof(T)> old{};
    with_lock(order, [&] {
      old = read_bytes<decltype(old)>(object);
      write_bytes<T>(object, next(read_bytes<T>(&old)));
    });
    return read_bytes<T>(&old);
  }

  template <class Op>
  CU2HIP_INLINE T fetch(Op, T operand, int order) const {
    return update([&](const T& old) { return Op::apply(old, operand); }, order);
  }

 private:
  // The lanes of a wave share a program counter, so a lane that left the loop with the lock would
  // wait for lanes that wait for it. Each lane therefore unlocks in the turn in which it locked,
  // and all leave together: the vote also stops the optimiser from moving the body out of the loop.
  // Each turn starts by rejoining, or the lanes that still wait would get an inner loop of their
  // own.
  template <class Function>
  CU2HIP_INLINE void with_lock(int order, Function body) const {
    using lock_word = words<Scope, true>;
    const bool seq_cst = order == __ATOMIC_SEQ_CST;
    for (bool waiting = true;; target::pause()) {
      rejoin_wave();
      if (waiting && lock_word::exchange(lock, 1U, seq_cst ? order : __ATOMIC_ACQUIRE) == 0) {
        body();
        lock_word::store(lock, 0U, seq_cst ? order : __ATOMIC_RELEASE);
        waiting = false;
      }
      if (!any_in_lockstep(waiting)) return;
    }
  }
};

}  // namespace atomic_detail
}  // namespace cu2hip

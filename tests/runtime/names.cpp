// Layouts, free functions, flags and the ways in which programs name and reuse the classes.
#include "harness.hpp"

#if defined(__HIPCC__)
#include <cu2hip/api.hpp>
#include <cu2hip/cooperative_groups.hpp>
#endif

namespace cu = cu2hip;

template <class T, size_t Size, size_t Alignment>
constexpr bool has_layout = sizeof(T) == Size && alignof(T) == Alignment;
template <class T>
constexpr bool matches_std =
    has_layout<cu::stdlib::atomic<T>, sizeof(std::atomic<T>), alignof(std::atomic<T>)>;

template <class T, int Count>
struct row {
  T items[Count];
};

static_assert(has_layout<cu::atomic<bool>, 4, 4> && has_layout<cu::std::atomic<short>, 4, 4>, "");
static_assert(has_layout<cu::atomic<row<char, 3>>, 4, 4> && has_layout<cu::std::atomic_flag, 4, 4>,
              "");
static_assert(has_layout<cu::atomic<row<int, 2>>, 8, 8>, "");
static_assert(has_layout<cu::atomic<row<int, 3>>, 16, 4>, "");
static_assert(has_layout<cu::atomic<row<double, 2>>, 24, 8>, "");
static_assert(matches_std<bool> && matches_std<short> && matches_std<row<int, 2>>, "");
static_assert(matches_std<row<double, 2>> && matches_std<row<int, 3>>, "");
static_assert(has_layout<cu::stdlib::atomic_flag, 1, 1>, "");
static_assert(cu::atomic<long>::is_always_lock_free &&
                  !cu::atomic<row<int, 3>>::is_always_lock_free,
              "");
static_assert(cu::atomic_ref<row<int, 2>>::required_alignment == 8, "");
static_assert(!std::is_same<cu::atomic<int>, cu::std::atomic<int>>::value, "");
static_assert(std::is_same<cu::std::atomic_uint_fast8_t, cu::std::atomic<uint_fast8_t>>::value, "");
static_assert(std::is_same<cu::atomic_ref<const int>::value_type, int>::value, "");
static_assert(
    std::is_same<decltype(std::declval<cu::atomic_ref<const int>>().address()), const void*>::value,
    "");
static_assert(!std::is_copy_constructible<cu::atomic<int>>::value, "");
static_assert(!std::is_copy_assignable<cu::atomic_ref<int>>::value, "");
static_assert(std::is_trivially_default_constructible<cu::atomic<int>>::value, "");
static_assert(int(cu::memory_order_acq_rel) == __ATOMIC_ACQ_REL &&
                  int(std::memory_order_acq_rel) == __ATOMIC_ACQ_REL,
              "");

template struct cu::atomic<row<int, 2>, cu::thread_scope::thread_scope_device>;

template <template <class, cu::thread_scope> class Atomic>
struct counter : Atomic<int, cu::thread_scope_block> {
  using Atomic<int, cu::thread_scope_block>::Atomic;
};

#if defined(__HIPCC__)
__global__ void shared_atomics_need_no_initialiser() {
  __shared__ cu::atomic<bool, cu::thread_scope_block> narrow;
  __shared__ cu::atomic<row<int, 3>, cu::thread_scope_block> wide;
  __shared__ cu::std::atomic<int> zeroed;
  __shared__ cu::stdlib::atomic_flag flag;
  narrow = flag.test_and_set();
  zeroed = wide.load().items[0];
}
#endif

// What `using namespace cuda` becomes must leave a program its own `detail`.
namespace detail {
constexpr bool is_the_programs = true;
}  // namespace detail
namespace opened {
using namespace cu2hip;  // NOLINT(google-build-using-namespace): it is what is tested.
static_assert(detail::is_the_programs, "");
}  // namespace opened

// The functions are found by argument-dependent lookup, in either namespace.
template <class Atomic, class Flag, class Order>
TEST_FUNCTION void check_functions(test_state& state, Order relaxed) {
  Atomic* a = &state.zeroed<Atomic>();
  atomic_init(a, 1);
  CHECK(atomic_is_lock_free(a) && atomic_load(a) == 1);
  atomic_store_explicit(a, 2, relaxed);
  CHECK(atomic_exchange(a, 3) == 2 && atomic_fetch_add_explicit(a, 4, relaxed) == 3);
  CHECK(atomic_fetch_sub(a, 1) == 7 && atomic_fetch_and(a, 3) == 6 && atomic_fetch_or(a, 6) == 2);
  CHECK(atomic_fetch_xor(a, 3) == 6 && atomic_load_explicit(a, relaxed) == 5);
  int expected = 0;
  CHECK(!atomic_compare_exchange_weak(a, &expected, 8) && expected == 5);
  CHECK(atomic_compare_exchange_strong_explicit(a, &expected, 8, relaxed, relaxed) && *a == 8);
  atomic_wait(a, 0);
  atomic_notify_one(a);

  Flag flag = CU2HIP_ATOMIC_FLAG_INIT;
  CHECK(!atomic_flag_test_and_set(&flag) && flag.test_and_set(relaxed) && atomic_flag_test(&flag));
  atomic_flag_wait(&flag, false);
  atomic_flag_clear_explicit(&flag, relaxed);
  CHECK(!flag.test());
}

TEST_FUNCTION void checks(test_state& state) {
  check_functions<cu::std::atomic_int, cu::std::atomic_flag>(state, cu::memory_order_relaxed);
  check_functions<volatile cu::stdlib::atomic_int, cu::stdlib::atomic_flag>(
      state, std::memory_order_relaxed);
  cu::atomic_thread_fence(cu::memory_order_release, cu::thread_scope_block);
  cu::stdlib::atomic_thread_fence(std::memory_order_acquire);
  cu::atomic_signal_fence(cu::memory_order_seq_cst);

  constexpr cu::atomic<short> constant = CU2HIP_ATOMIC_VAR_INIT(3);
  cu::std::atomic<int> starts_at_zero;
  counter<cu::atomic> derived(4);
  CHECK(constant == 3 && starts_at_zero == 0 && cu::std::kill_dependency(++derived) == 5);

  int& plain = state.zeroed<int>();
  reinterpret_cast<cu::atomic<int>*>(&plain)->fetch_add(6);
  CHECK(plain == 6 && cu::atomic_ref<const volatile int>(plain).load() == 6);
#if __cplusplus >= 201703L
  cu::stdlib::atomic deduced{1};
  CHECK(cu::stdlib::atomic_ref(plain).fetch_add(deduced) == 6 && cu::atomic_ref(plain).load() == 7);
#endif
#if __cplusplus > 201703L
  CHECK(derived.load(cu::memory_order::relaxed) == 5);
#endif
}

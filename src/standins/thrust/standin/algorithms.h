// Thrust's algorithms. Each is a step, which does to one element what the algorithm does to all and
// has the algorithm's result type, under a front that takes an optional policy.
#pragma once

#include "execution.h"

namespace thrust {
namespace standin {

#define __CU2HIP_STEP(Result, ...) __CU2HIP_BOTH static Result apply(__VA_ARGS__)

// For a trailing argument that may be a functor, an iterator or a value.
template <class Function, class... Arguments>
__CU2HIP_BOTH void call_if_callable(Function& function, Arguments&&... arguments) {
  if constexpr (std::is_invocable_v<Function&, Arguments...>) function(arguments...);
}

struct visit {
  template <class I, class End, class F>
  __CU2HIP_STEP(I, I first, End, F function) {
    function(*first);
    return first;
  }
};
struct assign {
  template <class I, class End, class T>
  __CU2HIP_STEP(I, I first, End, T& value) {
    *first = value;
    return first;
  }
};
struct construct {
  template <class I, class End, class... A>
  __CU2HIP_STEP(I, I first, End, A&... arguments) {
    ::new (static_cast<void*>(&*first)) value_of<I>(arguments...);
    return first;
  }
};
struct produce {
  template <class I, class End, class F>
  __CU2HIP_STEP(I, I first, End, F function) {
    *first = function();
    return first;
  }
};
struct produce_from_index {
  template <class I, class F>
  __CU2HIP_STEP(void, I first, I, F function) {
    *first = function(ptrdiff_t());
  }
};
struct copy {
  template <class I, class End, class O>
  __CU2HIP_STEP(O, I first, End, O out) {
    *out = *first;
    return out;
  }
};
struct map {
  template <class I, class O, class F>
  __CU2HIP_STEP(O, I first, I, O out, F function) {
    *out = function(*first);
    return out;
  }
  template <class I, class J, class O, class F>
  __CU2HIP_STEP(O, I first, I, J second, O out, F function) {
    *out = function(*first, *second);
    return out;
  }
};
struct select {
  template <class I, class O, class P>
  __CU2HIP_STEP(O, I first, I last, O out, P test) {
    return apply(first, last, first, out, test);
  }
  template <class I, class S, class O, class P>
  __CU2HIP_STEP(O, I first, I, S stencil, O out, P test) {
    if (test(*stencil)) *out = *first;
    return out;
  }
};
struct fold {
  template <class I, class T = value_of<I>, class F = plus<T>>
  __CU2HIP_STEP(T, I first, I, T sum = {}, F combine = {}) {
    return combine(sum, *first);
  }
};
struct map_and_fold {
  template <class I, class F, class T, class G>
  __CU2HIP_STEP(T, I first, I, F function, T sum, G combine) {
    return combine(sum, function(*first));
  }
};

// The rest read their range, and call whichever further arguments can be called on its elements.
template <template <class...> class Result>
struct read {
  template <class I, class... More>
  __CU2HIP_BOTH static Result<I, More...> apply(I first, I, More... more) {
    auto&& element = *first;
    (call_if_callable(more, element), ...);
    (call_if_callable(more, element, element), ...);
  }
};

template <size_t Index, class... Types>
using nth = std::tuple_element_t<Index, tuple<Types...>>;
template <class...>
using nothing = void;
template <class...>
using truth = bool;
template <class...>
using number = ptrdiff_t;
template <class... A>
using first = nth<0, A...>;
template <class... A>
using second = nth<1, A...>;
template <class... A>
using third = nth<2, A...>;
template <class... A>
using fourth = nth<3, A...>;
// A search for one value gives a position, and a search for many the end of its output.
template <class... A>
using search = nth<(sizeof...(A) > 3 ? 3 : 0), A...>;
template <class... A>
using first_twice = pair<first<A...>, first<A...>>;
template <class... A>
using first_and_second = pair<first<A...>, second<A...>>;
template <class... A>
using third_and_fourth = pair<third<A...>, fourth<A...>>;

template <class Step, class First, class... Arguments>
__CU2HIP_BOTH auto result_of(First first, Arguments... arguments) {
  if constexpr (is_policy<First>) {
    return std::common_type<decltype(Step::apply(arguments...))>{};
  } else {
    return std::common_type<decltype(Step::apply(first, arguments...))>{};
  }
}

// Gives a value of the step's type without calling the step on the caller's side.
template <class T>
__CU2HIP_BOTH T result();

}  // namespace standin

#define __CU2HIP_ALGORITHM(name, ...)                                                          \
  template <class... A>                                                                        \
  __CU2HIP_BOTH auto name(A&&... arguments) {                                                  \
    using Step = standin::__VA_ARGS__;                                                         \
    standin::run<Step>(arguments...);                                                          \
    return standin::result<typename decltype(standin::result_of<Step>(arguments...))::type>(); \
  }
#define __CU2HIP_READER(name, Result) __CU2HIP_ALGORITHM(name, read<standin::Result>)

__CU2HIP_ALGORITHM(for_each, visit)
__CU2HIP_ALGORITHM(for_each_n, visit)
__CU2HIP_ALGORITHM(fill, assign)
__CU2HIP_ALGORITHM(fill_n, assign)
__CU2HIP_ALGORITHM(uninitialized_fill, construct)
__CU2HIP_ALGORITHM(uninitialized_fill_n, construct)
__CU2HIP_ALGORITHM(generate, produce)
__CU2HIP_ALGORITHM(generate_n, produce)
__CU2HIP_ALGORITHM(tabulate, produce_from_index)
__CU2HIP_ALGORITHM(copy, copy)
__CU2HIP_ALGORITHM(copy_n, copy)
__CU2HIP_ALGORITHM(uninitialized_copy, copy)
__CU2HIP_ALGORITHM(reverse_copy, copy)
__CU2HIP_ALGORITHM(transform, map)
__CU2HIP_ALGORITHM(copy_if, select)
__CU2HIP_ALGORITHM(remove_copy_if, select)
__CU2HIP_ALGORITHM(reduce, fold)
__CU2HIP_ALGORITHM(transform_reduce, map_and_fold)

__CU2HIP_READER(sequence, nothing)
__CU2HIP_READER(sort, nothing)
__CU2HIP_READER(stable_sort, nothing)
__CU2HIP_READER(sort_by_key, nothing)
__CU2HIP_READER(stable_sort_by_key, nothing)
__CU2HIP_READER(reverse, nothing)
__CU2HIP_READER(replace, nothing)
__CU2HIP_READER(replace_if, nothing)
__CU2HIP_READER(scatter, nothing)
__CU2HIP_READER(scatter_if, nothing)
__CU2HIP_READER(shuffle, nothing)
__CU2HIP_READER(all_of, truth)
__CU2HIP_READER(any_of, truth)
__CU2HIP_READER(none_of, truth)
__CU2HIP_READER(equal, truth)
__CU2HIP_READER(is_sorted, truth)
__CU2HIP_READER(count, number)
__CU2HIP_READER(count_if, number)
__CU2HIP_READER(unique_count, number)
__CU2HIP_READER(find, first)
__CU2HIP_READER(find_if, first)
__CU2HIP_READER(find_if_not, first)
__CU2HIP_READER(min_element, first)
__CU2HIP_READER(max_element, first)
__CU2HIP_READER(remove, first)
__CU2HIP_READER(remove_if, first)
__CU2HIP_READER(unique, first)
__CU2HIP_READER(partition, first)
__CU2HIP_READER(stable_partition, first)
__CU2HIP_READER(inclusive_scan, second)
__CU2HIP_READER(exclusive_scan, second)
__CU2HIP_READER(transform_inclusive_scan, second)
__CU2HIP_READER(transform_exclusive_scan, second)
__CU2HIP_READER(adjacent_difference, second)
__CU2HIP_READER(unique_copy, second)
__CU2HIP_READER(remove_copy, second)
__CU2HIP_READER(gather, third)
__CU2HIP_READER(inclusive_scan_by_key, third)
__CU2HIP_READER(exclusive_scan_by_key, third)
__CU2HIP_READER(inner_product, third)
__CU2HIP_READER(minmax_element, first_twice)
__CU2HIP_READER(equal_range, first_twice)
__CU2HIP_READER(unique_by_key, first_and_second)
__CU2HIP_READER(mismatch, first_and_second)
__CU2HIP_READER(reduce_by_key, third_and_fourth)
__CU2HIP_READER(unique_by_key_copy, third_and_fourth)
__CU2HIP_READER(lower_bound, search)
__CU2HIP_READER(upper_bound, search)
__CU2HIP_READER(merge, fourth)
__CU2HIP_READER(set_union, fourth)
__CU2HIP_READER(set_intersection, fourth)
__CU2HIP_READER(set_difference, fourth)

}  // namespace thrust

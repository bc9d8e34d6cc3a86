// A template parameter that takes its template out of overload resolution unless a condition holds.
#pragma once

template <bool Condition>
struct __cu2hip_require {};
template <>
struct __cu2hip_require<true> {
  typedef int type;
};
#define __CU2HIP_REQUIRE(...) typename __cu2hip_require<(__VA_ARGS__)>::type = 0

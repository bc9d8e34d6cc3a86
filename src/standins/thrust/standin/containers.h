// Thrust's vectors, as standard ones that convert to each other.
#pragma once

#include "algorithms.h"

namespace thrust {

template <class T>
struct device_allocator : std::allocator<T> {};
template <class T>
using device_malloc_allocator = device_allocator<T>;

template <class T, class Allocator = device_allocator<T>>
class device_vector {
 public:
  using value_type = T;
  using size_type = size_t;
  using reference = T&;
  using pointer = device_ptr<T>;
  using iterator = device_ptr<T>;
  using const_iterator = device_ptr<const T>;

  device_vector();
  explicit device_vector(const Allocator&);
  explicit device_vector(size_t size) { resize(size); }
  device_vector(size_t size, const Allocator&) { resize(size); }
  device_vector(size_t size, const T& value) { resize(size, value); }
  device_vector(size_t size, const T& value, const Allocator&) { resize(size, value); }
  device_vector(std::initializer_list<T>);
  template <class I, class = standin::value_of<I>>
  device_vector(I first, I last);
  template <class U, class A>
  device_vector(const device_vector<U, A>&);
  template <class U, class A>
  device_vector(const std::vector<U, A>&);

  void resize(size_t size) { standin::run<standin::construct>(begin(), size); }
  void resize(size_t size, const T& value) {
    standin::run<standin::construct>(begin(), size, value);
  }
  void clear(), reserve(size_t), shrink_to_fit(), push_back(const T&), pop_back(),
      swap(device_vector&);
  template <class... A>
  void assign(A&&...);
  template <class... A>
  iterator insert(A&&...);
  template <class... A>
  iterator erase(A...);

  size_t size() const, capacity() const;
  bool empty() const;
  template <class Vector>
  bool operator==(const Vector&) const;
  iterator data() { return elements; }
  const_iterator data() const { return elements; }
  iterator begin() { return elements; }
  const_iterator begin() const { return elements; }
  iterator end();
  const_iterator end() const, cbegin() const, cend() const;
  reverse_iterator<iterator> rbegin(), rend();
  T& operator[](size_t), &front(), &back();
  const T& operator[](size_t) const, &front() const, &back() const;

 protected:
  device_ptr<T> elements;
};

template <class T, class Allocator = std::allocator<T>>
struct host_vector : std::vector<T> {
  using std::vector<T>::vector;
  host_vector() = default;
  template <class U, class A>
  host_vector(const device_vector<U, A>&);
  template <class U, class A>
  host_vector(const std::vector<U, A>&);
};

// Its memory is managed, which matters to the atomics on it.
template <class T, class Allocator = void>
struct universal_vector : device_vector<T> {
  template <class... A>
  universal_vector(const A&... arguments) : device_vector<T>(arguments...) {
    cudaMallocManaged(&this->elements.raw, sizeof(T));
  }
};

}  // namespace thrust

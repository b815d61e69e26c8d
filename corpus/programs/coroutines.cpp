// Flags: -std=c++20
// Aggregates that live across a suspension.
#include <coroutine>
#include <string>
#include <utility>

struct Big {
  long v[4];
};

struct Generator {
  struct promise_type {
    Generator get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(std::string text) {
      current = std::move(text);
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
    std::string current;
  };
  using Handle = std::coroutine_handle<promise_type>;

  ~Generator() { handle.destroy(); }
  std::string next() {
    handle.resume();
    return handle.promise().current;
  }
  Handle handle;
};

struct Rotation {
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<>) {}
  Big await_resume() { return {{big.v[3], big.v[0], big.v[1], big.v[2]}}; }
  Big big;
};

static Big add(Big a, Big b) { return {{a.v[0] + b.v[0], a.v[1], 0, b.v[3]}}; }

static Generator count(std::string prefix, Big big) {
  co_yield prefix + std::to_string(big.v[0]);
  big = add(add(big, big), co_await Rotation{big});
  co_yield prefix + std::to_string(big.v[0]);
}

int main() {
  Generator numbers = count("n", {{1, 2, 3, 4}});
  std::string first = numbers.next();
  numbers.next();
  return first + numbers.next() != "n1n6";
}

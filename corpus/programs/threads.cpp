// Streams, threads, futures and thread-local objects with dynamic initialisers.
#include <chrono>
#include <complex>
#include <future>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <thread>

static std::string greet(std::string who) { return "hello " + who; }
static std::string (*volatile greeter)(std::string) = greet;

thread_local std::string name = greeter("thread");
static std::string banner = greeter("world");

static std::string format(std::complex<double> z, std::chrono::milliseconds t) {
  std::ostringstream out;
  out << std::setw(8) << std::setprecision(3) << z * z / (z + 1.0) << ' '
      << t.count();
  return out.str();
}

int main() {
  std::promise<std::string> promise;
  std::thread worker(
      [&](std::string suffix) { promise.set_value(name += suffix); }, "!");
  std::string theirs = promise.get_future().get();
  worker.join();
  auto later = std::async(std::launch::async, format,
                          std::complex<double>(1, 2), std::chrono::seconds(3));
  std::cout << banner << '\n' << theirs << '\n' << later.get() << std::endl;
  return !(theirs == "hello thread!" && name == "hello thread");
}

// RUN: abismith check %s
// RUN: %exits 1 abismith check %s --subject fault:byte-copy | FileCheck %s
// CHECK: FINDING short-string-
// CHECK: blame the subject
// CHECK: repeat abismith check {{.*}}short-string.cpp --subject fault:byte-copy

#include <cstdio>
#include <string>

__attribute__((noinline)) std::string greet() { return "hello"; }

int main() {
  std::string s = greet();
  std::puts(s.c_str());
}
